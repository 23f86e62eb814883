import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { callerOf } from "../../support/connect.ts";
import { copiesOf, exampleOf } from "../apis/examples.ts";
import { listen } from "../apis/listen.ts";
import { operationsOf } from "../document.ts";
import { figure, table } from "../page.ts";
import { callsOf } from "./calls.ts";
import { GENERATOR, OURS } from "./generators.ts";
import { interleave, median, medians, type Part } from "./part.ts";
import { launch, PEER_SERVERS, SERVERS } from "./servers.ts";

const bestPeer = (figures: Record<string, number>): number => Math.min(...PEER_SERVERS.map((peer) => figures[peer]));

const serverTable = (title: string, heads: string[], columns: Record<string, number>[], digits = 0): string =>
  table(
    [title, ...heads],
    SERVERS.map((server) => [server, ...columns.map((column) => figure(column[server], digits))]),
  );

const residentMegabytes = (pid: number): number => Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) / 1024;

export const startup: Part = async (documents, rounds = 5) => {
  const api = await listen({ operations: [], start: () => assert.fail });
  // One target compares two documents, so the documents take turns too.
  const pairs = new Map(documents.flatMap((each) => SERVERS.map((server) => [server + each.name, [server, each]])));
  const samples = await interleave([...pairs.keys()], rounds, async (key) => {
    const { client, pid, milliseconds } = await launch(...pairs.get(key), api.origin);
    const megabytes = residentMegabytes(pid);
    await client.close();
    return { milliseconds, megabytes };
  });
  api.close();
  const [times, sizes] = ["milliseconds", "megabytes"].map((key) =>
    documents.map(({ name }) =>
      Object.fromEntries(SERVERS.map((server) => [server, median(samples[server + name].map((each) => each[key]))])),
    ),
  );
  const titles = documents.map(({ title }) => title);
  return {
    text: `${serverTable("Start-up, ms", titles, times)}\n\n${serverTable("Memory after start, MB", titles, sizes)}`,
    targets: [
      ...titles.map((title, at) => ({
        measure: `Start-up on ${title}, ${GENERATOR}'s over ours`,
        value: times[at][GENERATOR] / times[at][OURS],
        least: 2.5,
      })),
      { measure: "Our start-up, GitHub over DEV.to", value: times.at(-1)[OURS] / times[0][OURS], most: 1.15 },
      ...titles.map((title, at) => ({
        measure: `Memory on ${title}, ours over the best peer's`,
        value: sizes[at][OURS] / bestPeer(sizes[at]),
        most: 1,
      })),
    ],
  };
};

// No path has a parameter, so that every peer can make these calls.
const CALLS = {
  devto: { small: "GET /api/users/me", "1 MB": "GET /api/articles" },
  gitea: { small: "GET /user", "1 MB": "GET /user/repos" },
  github: { small: "GET /user", "1 MB": "GET /issues" },
};
const REPEATS = { small: 40, "1 MB": 4 };

/** For each server, a function that makes one call and gives its milliseconds. */
async function callersOf(document, origin: string) {
  const callers = {};
  for (const server of SERVERS) {
    const { client } = await launch(server, document, origin);
    const callFor = await callsOf(server, client, document);
    async function time(operation: string): Promise<number> {
      const call = callFor(operation);
      const started = performance.now();
      const { text, isError } = await callerOf(client)(...call);
      const milliseconds = performance.now() - started;
      assert.ok(!isError && text.includes("octocat"), `${server} on ${operation}: ${text.slice(0, 300)}`);
      return milliseconds;
    }
    callers[server] = { client, time };
  }
  return callers;
}

export const calls: Part = async (documents, rounds = 5) => {
  const issue = exampleOf((await operationsOf(documents.at(-1).spec)).get("GET /issues")).value[0];
  const bodies = {
    small: JSON.stringify(issue.user),
    "1 MB": JSON.stringify(copiesOf(issue, Math.ceil(1e6 / JSON.stringify(issue).length))),
  };
  const [heads, columns] = [[], []];
  for (const document of documents) {
    const sizeOf = Object.fromEntries(Object.entries(CALLS[document.name]).map((pair) => pair.toReversed()));
    const respond = ({ operation }) => ({ body: bodies[sizeOf[operation]] });
    const api = await listen({ operations: Object.keys(sizeOf), start: () => respond });
    const callers = await callersOf(document, api.origin);
    for (const [operation, size] of Object.entries(sizeOf)) {
      const time = (server: string) => callers[server].time(operation);
      await interleave(SERVERS, REPEATS[size], time);
      heads.push(`${document.title}, ${size}`);
      columns.push(await medians(SERVERS, rounds * REPEATS[size], time));
    }
    for (const { client } of Object.values(callers)) await client.close();
    api.close();
  }
  return {
    text: serverTable("Time per call, ms", heads, columns, 2),
    targets: heads.map((head, at) => ({
      measure: `Time per call on ${head}, ours over the best peer's`,
      value: columns[at][OURS] / bestPeer(columns[at]),
      most: 1,
    })),
  };
};
