import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Refusal } from "../../../templates/model/refusal.ts";
import { redisStore } from "../../../templates/runtime/handles/redis.ts";

// `npm run test:replicas` covers a store that is up, with a real Redis.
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
