import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { callerOf } from "../../support/connect.ts";
import { copiesOf, exampleOf } from "../apis/examples.ts";
import { listen } from "../apis/listen.ts";
import { operationsOf } from "../document.ts";
import { figure, table } from "../page.ts";
import { callsOf } from "./calls.ts";
import { interleave, median, medians, type Part } from "./part.ts";
import { launch, SERVERS } from "./servers.ts";

const serverTable = (title: string, heads: string[], columns: Record<string, number>[], digits = 0): string =>
  table(
    [title, ...heads],
    SERVERS.map((server) => [server, ...columns.map((column) => figure(column[server], digits))]),
  );

const residentMegabytes = (pid: number): number => Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024;

// No path has a parameter, so that every peer can make these calls.
const CALLS = {
  devto: { small: "GET /api/users/me", "1 MB": "GET /api/articles" },
  gitea: { small: "GET /user", "1 MB": "GET /user/repos" },
  github: { small: "GET /user", "1 MB": "GET /issues" },
};
const REPEATS = { small: 40, "1 MB": 4 };

/** An API on loopback that answers a document's two calls, with GitHub's own example of an issue. */
async function apiFor(document, github) {
  const issue = exampleOf((await operationsOf(github.spec)).get("GET /issues")).value[0];
  const { small, "1 MB": large } = CALLS[document.name];
  const bodies = {
    [small]: JSON.stringify(issue.user),
    [large]: JSON.stringify(copiesOf(issue, Math.ceil(1e6 / JSON.stringify(issue).length))),
  };
  // The list says that it has no next page, so that every server makes one request.
  const headers = { link: '<?page=1>; rel="first"' };
  const respond = ({ operation }) => ({ body: bodies[operation], headers: operation === large ? headers : {} });
  return listen({ operations: [small, large], start: () => respond });
}

async function timeCall(server: string, client, call): Promise<number> {
  const started = performance.now();
  const { text, isError } = await callerOf(client)(...call);
  const milliseconds = performance.now() - started;
  assert.ok(!isError && text.includes("octocat"), `${server} on ${JSON.stringify(call)}: ${text.slice(0, 300)}`);
  return milliseconds;
}

const AT_START = {
  listed: "Start to the tool list, ms",
  answered: "Start to the first answered call, ms",
  idle: "Memory after the tool list, MB",
  used: "Memory after the first call, MB",
};

/** The first call is counted too, since it pays for whatever a server loads on first use. */
export const startup: Part = async (documents, rounds = 5) => {
  const results = [];
  for (const document of documents) {
    const api = await apiFor(document, documents.at(-1));
    const known = {};
    const samples = await interleave(SERVERS, rounds, async (server) => {
      const { client, pid, milliseconds: listed } = await launch(server, document, api.origin);
      const idle = residentMegabytes(pid);
      known[server] ??= (await callsOf(server, client, document))(CALLS[document.name].small);
      const answered = listed + (await timeCall(server, client, known[server]));
      const used = residentMegabytes(pid);
      await client.close();
      return { listed, answered, idle, used };
    });
    api.close();
    results.push(samples);
  }
  const titles = documents.map(({ title }) => title);
  const columnOf = (samples, key: string) =>
    Object.fromEntries(SERVERS.map((server) => [server, median(samples[server].map((each) => each[key]))]));
  return Object.entries(AT_START)
    .map(([key, title]) =>
      serverTable(
        title,
        titles,
        results.map((samples) => columnOf(samples, key)),
      ),
    )
    .join("\n\n");
};

export const calls: Part = async (documents, rounds = 3) => {
  const [heads, columns] = [[], []];
  for (const document of documents) {
    const api = await apiFor(document, documents.at(-1));
    const running = {};
    for (const server of SERVERS) {
      const { client } = await launch(server, document, api.origin);
      running[server] = { client, callFor: await callsOf(server, client, document) };
    }
    for (const [size, operation] of Object.entries(CALLS[document.name])) {
      const time = (server: string) => timeCall(server, running[server].client, running[server].callFor(operation));
      await interleave(SERVERS, REPEATS[size], time);
      heads.push(`${document.title}, ${size}`);
      columns.push(await medians(SERVERS, rounds * REPEATS[size], time));
    }
    for (const { client } of Object.values(running)) await client.close();
    api.close();
  }
  return serverTable("Time per call, ms", heads, columns, 2);
};
