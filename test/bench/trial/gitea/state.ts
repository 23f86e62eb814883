import { fromBase64 } from "../data.ts";
import type { Send } from "../task.ts";

const PAGE_SIZE = 50;

/** Every item of a list. Some lists ignore paging and come whole. */
export async function everyItem(send: Send, path: string) {
  const items = [];
  for (let page = 1; ; page++) {
    const more = await send(`GET ${path}${path.includes("?") ? "&" : "?"}limit=${PAGE_SIZE}&page=${page}`);
    items.push(...more);
    if (more.length !== PAGE_SIZE) return items;
  }
}

/** The writes whose effects `stateOf` sees. Any other write is a change that no task asks for. */
export const SEEN_WRITES =
  /^\/repos\/orchard\/\w+(\/(issues(\/\d+(\/(comments|labels|deadline)(\/\d+)?)?|\/comments\/\d+)?|(pulls|labels|releases)(\/\d+)?|(milestones|branches|contents|topics)(\/.*)?))?$/;

const keyed = (items, key: string, make) => Object.fromEntries(items.map((item) => [item[key], make(item)]));

const filesByCommit = new Map<string, object>();

async function filesAt(send: Send, base: string, commit: string) {
  if (!filesByCommit.has(commit)) {
    const files = {};
    for (const { type, path, sha } of (await send(`GET ${base}/git/trees/${commit}?recursive=true`)).tree)
      if (type === "blob") files[path] = fromBase64((await send(`GET ${base}/git/blobs/${sha}`)).content);
    filesByCommit.set(commit, files);
  }
  return { ...filesByCommit.get(commit) };
}

async function repositoryState(send: Send, repository) {
  const base = `/repos/${repository.full_name}`;
  const list = (path: string) => everyItem(send, `${base}/${path}`);
  const comments = await list("issues/comments");
  const branches = {};
  for (const { name, commit } of await list("branches")) branches[name] = await filesAt(send, base, commit.id);
  const { description, website, archived, default_branch, topics } = repository;
  return {
    about: { description, website, archived, default_branch, topics, private: repository.private },
    branches,
    labels: keyed(await list("labels"), "name", ({ color, description }) => ({ color, description })),
    milestones: keyed(await list("milestones?state=all"), "title", ({ state }) => ({ state })),
    releases: keyed(await list("releases"), "tag_name", ({ name, draft }) => ({ name, draft })),
    pulls: keyed(await list("pulls?state=all"), "title", ({ state, head, base }) => ({
      state,
      head: head.ref,
      base: base.ref,
    })),
    issues: keyed(await list("issues?state=all&type=issues"), "number", (issue) => ({
      number: issue.number,
      title: issue.title,
      body: issue.body,
      state: issue.state,
      author: issue.user.login,
      due: issue.due_date,
      milestone: issue.milestone?.title,
      labels: keyed(issue.labels, "name", () => true),
      assignees: (issue.assignees ?? []).map(({ login }) => login).sort(),
      comments: comments
        .filter(({ issue_url }) => issue_url.endsWith(`/${issue.number}`))
        .map(({ user, body }) => ({ author: user.login, body })),
    })),
  };
}

/** What the judges compare, by repository. */
export async function stateOf(send: Send) {
  const state = {};
  for (const repository of await everyItem(send, "/orgs/orchard/repos"))
    state[repository.name] = await repositoryState(send, repository);
  return state;
}

export const openIssues = (repository) => Object.values(repository.issues).filter(({ state }) => state === "open");
