// Two replicas share a real Redis or Valkey: `redis-server` on the PATH, or the program that REDIS_SERVER names.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { connect, ERAS } from "../test/runtime/protocol/clients.ts";
import { buildShop, callShop, launch, MANUAL, runProgram, shopApi } from "../test/runtime/protocol/shop.ts";
import { endWithScript, freePort, scratch } from "./scratch.ts";

const PASSWORD = "store-password";

const port = await freePort();

async function startRedis(): Promise<ChildProcess> {
  const options = ["--bind", "127.0.0.1", "--port", `${port}`, "--requirepass", PASSWORD, "--save", ""];
  const redis = spawn(process.env.REDIS_SERVER ?? "redis-server", options, { cwd: scratch, stdio: "ignore" });
  endWithScript(redis);
  await once(redis, "spawn").catch(() => {
    console.error("No redis-server on the PATH. Install it, or set REDIS_SERVER.");
    process.exit(1);
  });
  return redis;
}

const deleted: string[] = [];
const deletions = (id: string): number => deleted.filter((url) => url === `/items/${id}`).length;
const api = await shopApi(({ method, url }) => method === "DELETE" && deleted.push(url));
const script = await buildShop(scratch);
const env = { SHOP_BASE_URL: api.url, SHOP_API_KEY: "key", SHOP_STORE_URL: `redis://:${PASSWORD}@127.0.0.1:${port}` };
const replicas = [0, 1].map(() => launch([script, "--http", "0"], env));
for (const { child } of replicas) endWithScript(child);
const urls: string[] = await Promise.all(replicas.map((replica) => replica.url()));

// A round-robin load balancer.
let turn = 0;
const balanced = { url: urls[0], fetch: (_: URL, init: RequestInit) => fetch(urls[turn++ % urls.length], init) };
const clients = await Promise.all(ERAS.map((era) => connect(era, balanced)));
const [client] = clients;

async function storeIsDown(when: string): Promise<void> {
  for (const _ of urls) assert.match((await callShop(client, { action: "list" })).text, /item-10/);
  for (const params of [{}, { confirm: "k123456" }])
    assert.match((await callShop(client, { action: "delete", id: "down", params })).text, /store is down/);
  assert.match((await runProgram(client, { code: 'api("items.delete", { id: "down" })' })).text, /store is down/);
  assert.equal(deletions("down"), 0);
  console.log(`ok ${when}: reads answer, and nothing unconfirmed is sent`);
}

async function storeIsBack(): Promise<void> {
  for (let served = 0, tries = 0; served < urls.length; await setTimeout(100)) {
    served = (await callShop(client, { action: "list" })).cursor ? served + 1 : 0;
    assert.ok(++tries < 100, "the replicas did not reconnect");
  }
  console.log("ok the replicas reconnect by themselves");
}

await storeIsDown("started before the store");
let redis = await startRedis();
await storeIsBack();

for (const [index, each] of clients.entries()) {
  let page = await callShop(each, { action: "list" });
  let text = page.text;
  while (page.cursor) {
    page = await callShop(each, { action: "list", params: { cursor: page.cursor } });
    text += page.text;
  }
  assert.deepEqual(
    text.match(/item-\d+/g),
    Array.from({ length: 45 }, (_, n) => `item-${n + 1}`),
  );

  const id = `raced${index}`;
  const { confirm } = await callShop(each, { action: "delete", id });
  await Promise.all(Array.from({ length: 20 }, () => callShop(each, { action: "delete", id, params: { confirm } })));
  assert.equal(deletions(id), 1);

  const { uri } = (await callShop(each, { action: "manual", id })).content.find((block) => block.uri);
  assert.equal((await each.readResource({ uri })).contents[0].blob, MANUAL.toString("base64"));
  console.log(`ok ${ERAS[index]}: pages and a download alternate; one of 20 racing confirmations is honoured`);
}

/** It needs one consent after another, so each replica continues what the other began. */
const deleteTwice = (id: string): string =>
  `for (const n of [1, 2]) await api("items.delete", { id: "${id}" + n }); return "both gone";`;

const apart = await Promise.all(urls.map((url, n) => connect(ERAS[n], { url })));
let step = await runProgram(apart[0], { code: deleteTwice("program") });
for (let n = 1; step.confirm; n++) {
  const { confirm } = step;
  step = await runProgram(apart[n % 2], { confirm });
  for (const each of apart) assert.match((await runProgram(each, { confirm })).text, /used or expired/);
}
assert.match(step.text, /both gone/);
assert.deepEqual([deletions("program1"), deletions("program2")], [1, 1]);
const { confirm: raced } = await runProgram(client, { code: 'api("items.delete", { id: "raced-program" })' });
const racers = await Promise.all(Array.from({ length: 20 }, () => runProgram(client, { confirm: raced })));
assert.deepEqual([deletions("raced-program"), racers.filter(({ isError }) => !isError).length], [1, 1]);
console.log("ok a program's consent is continued by the other replica, once, also when 20 race for it");

const person = () => ({ action: "accept", content: { allow: true } });
const asked = await connect(ERAS[1], { ...balanced, person });
await callShop(asked, { action: "delete", id: "asked" });
assert.match((await runProgram(asked, { code: deleteTwice("asked") })).text, /both gone/);
assert.deepEqual(["asked", "asked1", "asked2"].map(deletions), [1, 1, 1]);
console.log("ok one replica asks the person, and the other acts on the answer, for a call and for a program");

const doomed = await connect(ERAS[0], { url: urls.pop() });
const { cursor } = await callShop(doomed, { action: "list" });
const { confirm } = await callShop(doomed, { action: "delete", id: "orphan" });
replicas[1].child.kill("SIGKILL");
await replicas[1].exited;
assert.match((await callShop(client, { action: "list", params: { cursor } })).text, /item-11/);
await callShop(client, { action: "delete", id: "orphan", params: { confirm } });
assert.equal(deletions("orphan"), 1);
console.log("ok a killed replica's cursor and confirmation work on the other");

redis.kill("SIGSTOP");
await storeIsDown("the store hangs");
redis.kill("SIGCONT");
await storeIsBack();
redis.kill("SIGKILL");
await once(redis, "exit");
await storeIsDown("the store is killed");
redis = await startRedis();
await storeIsBack();

assert.ok(replicas.every(({ output }) => !output.stderr.includes(PASSWORD)));
process.exit();
