import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { Refusal } from "../../../templates/model/refusal.ts";
import { redisStore } from "../../../templates/runtime/handles/redis.ts";
import { handleIn } from "../../support/connect.ts";
import { loopback } from "../../support/loopback.ts";
import { notesDocument } from "../../support/notes-api.ts";
import { serve } from "../../support/server.ts";

/** Speaks as much of Redis's protocol as the store uses, a little late, as a network would. `npm run test:replicas` has a real one. */
async function redisStandIn() {
  const texts = new Map();
  const bulk = (text) => (text === undefined ? "$-1\r\n" : `$${Buffer.byteLength(text)}\r\n${text}\r\n`);
  function answer([command, key, text]) {
    const stored = texts.get(key);
    if (command === "GETDEL" || command === "DEL") texts.delete(key);
    if (command === "GET" || command === "GETDEL") return bulk(stored);
    if (command === "SET" && stored !== undefined) return bulk(undefined);
    if (command === "SET") texts.set(key, text);
    return "+OK\r\n";
  }
  const server = createServer((socket) => {
    const lines = [];
    const input = createInterface({ input: socket, crlfDelay: Number.POSITIVE_INFINITY }).on("error", () => {});
    input.on("line", (line) => {
      // A command is its number of words, then the length and the text of each.
      if (lines.push(line) <= 2 * Number(lines[0].slice(1))) return;
      const words = lines.splice(0).filter((_, at) => at > 0 && at % 2 === 0);
      setTimeout((reply) => socket.write(reply), 10, answer(words));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `redis://127.0.0.1:${server.address().port}`;
}

test("a confirmation in Redis is honoured once, whichever replicas are given it", async () => {
  const [url, api] = [await redisStandIn(), await loopback()];
  async function replica() {
    const store = await redisStore(url, "shop", () => {});
    onTestFinished(() => store.close());
    const { run } = await serve({ document: notesDocument, env: { TEST_BASE_URL: api.url }, store });
    return (confirm = null) => run("DELETE /notes/{id}", { id: 1, confirm });
  }
  const [first, second] = [await replica(), await replica()];
  const confirm = handleIn(await first(), "confirm");
  const both = await Promise.all([first(confirm), second(confirm)]);
  expect(both.map(({ isError }) => isError).sort()).toEqual([false, true]);
  expect((await second(confirm)).text).toContain("used or expired");
  expect(api.requests).toHaveLength(1);
});

test("a store that hangs up refuses every use, and is reported once without its password", async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const news = [];
  const store = await redisStore(`redis://:hunter2@127.0.0.1:${server.address().port}`, "shop", (line) =>
    news.push(line),
  );
  onTestFinished(() => store.close().then(() => server.close()));
  const refusal = new Refusal("The handle store is down. Try again shortly.");
  await expect(store.add("a:c1", "text", 60)).rejects.toEqual(refusal);
  await expect(store.get("a:c1")).rejects.toEqual(refusal);
  await expect(store.take("a:c1")).rejects.toEqual(refusal);
  expect(news).toEqual([expect.stringMatching(/^the handle store is down \((E[A-Z]+|connection lost)\)$/)]);
});
