// What a program costs beside a plain call, through a generated server over stdio and an API on loopback.
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { generate } from "../../generator/index.ts";
import { scratch } from "../../scripts/scratch.ts";
import { figure, table } from "./page.ts";

const [RECORDS, PAGE, ROUNDS] = [5000, 100, 7];
const person = (id) => ({ id, login: `user${id}`, email: `user${id}@example.com`, bio: "Writes things. ".repeat(8) });
const record = (id) => ({
  id,
  title: `Record ${id}`,
  state: id % 3 ? "open" : "closed",
  body: "Some words of a longer text. ".repeat(60),
  author: person(id % 50),
  labels: [1, 2, 3].map((label) => ({ id: label, name: `label-${label}`, colour: "4477aa" })),
  ...Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`field_${at}`, at % 2 ? `value ${id} ${at} of text` : id * at]),
  ),
});
const pages = Array.from({ length: RECORDS / PAGE }, (_, page) =>
  JSON.stringify(Array.from({ length: PAGE }, (_, at) => record(page * PAGE + at + 1))),
);
const api = createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
  response.writeHead(200, { "content-type": "application/json", "x-total-count": RECORDS });
  response.end(
    pathname === "/records" ? (pages[(searchParams.get("page") ?? 1) - 1] ?? "[]") : '{"id":1,"title":"One"}',
  );
});
await once(api.listen(0, "127.0.0.1"), "listening");

const number = (name, place = "query") => ({
  name,
  in: place,
  required: place === "path",
  schema: { type: "integer" },
});
const paths = {
  "/records": { get: { parameters: [number("page"), number("per_page")] } },
  "/records/{id}": { get: { parameters: [number("id", "path")] } },
};
const folder = mkdtempSync(join(scratch, "programs-"));
const spec = join(folder, "bench.openapi.json");
writeFileSync(spec, JSON.stringify({ openapi: "3.0.3", info: { title: "Bench", version: "1" }, paths }));
const { out } = await generate({ spec, out: join(folder, "server") });

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const megabytes = (pid) => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;

async function timed(work, times = 1) {
  const durations = [];
  for (let time = 0; time < times; time++) {
    const start = performance.now();
    await work();
    durations.push(performance.now() - start);
  }
  return median(durations);
}

async function round(env) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [join(out, "dist/server.js")],
    env: { BENCH_BASE_URL: `http://127.0.0.1:${api.address().port}`, ...env },
    stderr: "ignore",
  });
  const client = new Client({ name: "bench", version: "1" });
  async function call(name, args, expected) {
    const { content } = await client.callTool({ name, arguments: args });
    if (!content[0].text.includes(expected)) throw new Error(content[0].text);
  }
  const plain = () => call("bench_manage_records", { action: "get", params: { id: 1 } }, "One");
  const small = () => call("bench_run", { code: '(await api("GET /records/1")).title' }, "One");
  const large = () =>
    call("bench_run", { code: '(await api("GET /records")).filter((r) => r.state === "open").length' }, "3334");
  const figures = {
    "Start to the tool list, ms": await timed(() => client.connect(transport).then(() => client.listTools())),
  };
  figures["Memory then, MB"] = megabytes(transport.pid);
  figures["The first plain call, ms"] = await timed(plain);
  figures["A warm plain call, ms"] = await timed(plain, 50);
  if (!env.BENCH_PROGRAMS) {
    figures["The first program, ms"] = await timed(small);
    figures["A warm program with that call, ms"] = await timed(small, 50);
    figures["Memory then, with a worker, MB"] = megabytes(transport.pid);
    figures["5,000 records of 3 kB in 50 pages, ms"] = await timed(large);
  }
  await client.close();
  return figures;
}

const rounds = [];
for (let count = 0; count < ROUNDS; count++) rounds.push([await round({}), await round({ BENCH_PROGRAMS: "0" })]);
const cell = (name, side) => (name in rounds[0][side] ? figure(median(rounds.map((each) => each[side][name])), 1) : "");
const rows = Object.keys(rounds[0][0]).map((name) => [name, cell(name, 0), cell(name, 1)]);
console.log(table([`Median of ${ROUNDS}`, "With programs", "Turned off"], rows));
api.close();
