// 50 clients of both eras, each with a credential of its own, make 24,000 calls, of which 4,000 are programs. Then
// the API misbehaves.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { connect, ERAS } from "../test/runtime/protocol/clients.ts";
import { buildShop, callShop, launch, runProgram, shopApi } from "../test/runtime/protocol/shop.ts";
import { endWithScript, scratch } from "./scratch.ts";

const [CLIENTS, ROUNDS, CALLS_A_ROUND] = [50, 5, 96];
// The cursors fill the store of handles before the last round, which must then add nothing.
const MOST_GROWTH_MB = 1;
// Programs run in other threads, which only the resident size shows. It moves with their collections.
const MOST_RESIDENT_GROWTH = 1.25;

// Answers each line on stdin with the memory in use after a collection, and the CPU time so far.
const gauge = join(scratch, "gauge.mjs");
writeFileSync(
  gauge,
  `let n = 0;
   process.stdin.on("data", () => {
     gc();
     setTimeout(() => (gc(), console.error("memory", ++n, JSON.stringify({ ...process.memoryUsage(), ...process.cpuUsage() }))), 100);
   });`,
);

const api = await shopApi();
const flags = ["--expose-gc", "--import", pathToFileURL(gauge).href];
const env = { SHOP_BASE_URL: api.url, SHOP_CREDENTIAL_HEADER: "x-key" };
const server = launch([...flags, await buildShop(scratch), "--http", "0"], env);
endWithScript(server.child);
const url: string = await server.url();

const users = await Promise.all(
  Array.from({ length: CLIENTS }, async (_, n) => {
    const key = `key-of-user-${n}-end`;
    // The API shows a key backwards, since the server would redact the key itself.
    return {
      owner: [...key].reverse().join(""),
      client: await connect(ERAS[n % 2], { url, headers: { "x-key": key } }),
    };
  }),
);

const times: number[] = [];
let serial = 0;

/** Of every six calls, four page through a list, one gets an item that nobody else asks for, and one is a program. */
async function work({ client, owner }: (typeof users)[number]): Promise<void> {
  let cursor: string | undefined;
  for (let n = 0; n < CALLS_A_ROUND; n++) {
    const id = `n${serial++}x`;
    const page = (n % 6) + 1;
    const code = `const all = await api("items.list"), one = await api("items.get", { id: "${id}" });
      return [all.length, one.id, one.owner].join(" ");`;
    const [args, expected] =
      page < 5 ? [{ action: "list", params: { cursor } }, `item-${page}0`] : [{ action: "get", id }, id];
    const started = performance.now();
    const result = await (page < 6 ? callShop(client, args) : runProgram(client, { code }));
    times.push(performance.now() - started);
    assert.ok(!result.isError && result.text.includes(expected) && result.text.includes(owner), result.text);
    cursor = result.cursor;
  }
}

const megabytes = (bytes: number): number => Math.round(bytes / 1e5) / 10;
const heaps: number[] = [];
const residents: number[] = [];
let seconds = 0;
for (let round = 1; round <= ROUNDS; round++) {
  const started = performance.now();
  await Promise.all(users.map(work));
  seconds += (performance.now() - started) / 1000;
  server.child.stdin.write("\n");
  const { heapUsed, rss, user, system } = JSON.parse(await server.until(new RegExp(`(?<=memory ${round} ).*}`)));
  const cpu = ((user + system) / 1000 / times.length).toFixed(2);
  heaps.push(megabytes(heapUsed));
  residents.push(rss);
  console.log(
    `${times.length} calls: heap ${megabytes(heapUsed)} MB, resident ${megabytes(rss)} MB, ${cpu} ms of CPU a call`,
  );
}
assert.ok(heaps[ROUNDS - 1] - heaps[ROUNDS - 2] < MOST_GROWTH_MB, "memory grows");
assert.ok(residents[ROUNDS - 1] < Math.max(...residents.slice(0, 2)) * MOST_RESIDENT_GROWTH, "resident memory grows");
times.sort((a, b) => a - b);
const [median, slow] = [0.5, 0.99].map((share) => times[Math.floor(times.length * share)].toFixed(0));
console.log(
  `ok no error or crossed reply; ${(times.length / seconds).toFixed(0)} calls/s, p50 ${median} ms, p99 ${slow} ms`,
);

const TROUBLES = { stall: /no (answer|reply)|timed out/i, reset: /reset|closed/i, 429: /429/, 500: /500/ };
await Promise.all([
  work(users[0]),
  ...Object.entries(TROUBLES).map(async ([id, clear]) => {
    const results = await Promise.all(users.map(({ client }) => callShop(client, { action: "get", id })));
    for (const { isError, text } of results) assert.ok(isError && clear.test(text), text);
    console.log(`ok ${id}: ${results[0].text}`);
  }),
]);
await work(users[1]);
console.log("ok the server answers during and after the trouble");
process.exit();
