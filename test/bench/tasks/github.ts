import type { Task } from "../task.ts";

const REPO = "/repos/{owner}/{repo}";
const path = { owner: "octocat", repo: "Hello-World" };
const first = (count: number) => ({ count, input: ["query", "per_page"] });
const TITLES = '[].{number: number, title: title, "user.login": user.login}';
const issues = { operation: `GET ${REPO}/issues`, path, words: "list open issues", first: first(10), facts: TITLES };

export const GITHUB_TASKS: Task[] = [
  { title: "Ten open issues, with authors", run: (take) => take(issues) },
  {
    title: "Find an issue and comment on it",
    async run(take) {
      const { number } = (await take(issues)).find(({ title }) => title.includes("cache eviction"));
      await take({
        operation: `POST ${REPO}/issues/{issue_number}/comments`,
        path: { ...path, issue_number: number },
        body: { body: "This is fixed on the main branch." },
        writes: true,
        words: "comment on an issue",
        facts: "[{html_url: html_url}]",
      });
    },
  },
  {
    title: "Find a pull request and list its files",
    async run(take) {
      const words = "list open pull requests";
      const pulls = await take({ operation: `GET ${REPO}/pulls`, path, words, first: first(5), facts: TITLES });
      await take({
        operation: `GET ${REPO}/pulls/{pull_number}/files`,
        path: { ...path, pull_number: pulls.find(({ title }) => title.includes("settings page")).number },
        words: "files changed in a pull request",
        facts: "[].{filename: filename, additions: additions, deletions: deletions}",
      });
    },
  },
  {
    title: "The latest release and its notes",
    run: (take) =>
      take({
        operation: `GET ${REPO}/releases/latest`,
        path,
        words: "latest release",
        facts: "[{tag_name: tag_name, body: body}]",
      }),
  },
  {
    title: "How the jobs of the last workflow run ended",
    async run(take) {
      const [{ id }] = await take({
        operation: `GET ${REPO}/actions/runs`,
        path,
        words: "list workflow runs",
        first: first(1),
        facts: "workflow_runs[].{id: id, name: name}",
      });
      await take({
        operation: `GET ${REPO}/actions/runs/{run_id}/jobs`,
        path: { ...path, run_id: id },
        words: "jobs of a workflow run",
        facts: "jobs[].{name: name, conclusion: conclusion}",
      });
    },
  },
];
