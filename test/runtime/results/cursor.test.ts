import { expect, test } from "vitest";
import { Refusal } from "../../../templates/model/refusal.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";
import { idsIn, lamps, stage, withoutHandles } from "./stage.ts";

test("a cursor can be repeated, and remembers the view unless another is given", async () => {
  const { call, follow, sent } = stage({ json: lamps(9) });
  const { cursor } = await call({ limit: 2, fields: ["name"] });
  for (const _ of [1, 2])
    expect(withoutHandles((await follow(cursor, { limit: undefined })).text)).toBe(
      'name\n-\nlamp-3\nlamp-4\n3-4 of 9. More: params={"cursor":"C"}',
    );
  expect((await follow(cursor, { limit: 1, detail_level: "full" })).content[0].text).toBe('[{"name":"lamp-3"}]');
  expect(sent).toHaveLength(1);
});

test("a cursor serves only its own action, and an expired one says what to do", async () => {
  const { call, follow } = stage({ json: lamps(31) });
  const { cursor } = await call();
  await expect(follow(cursor, {}, { key: "lamps.other" })).rejects.toThrow("belongs to lamps.list");
  await expect(follow("c000000")).rejects.toThrow("expired. Repeat the call without it.");
});

test("the rest of a reply is stored once, however many cursors lead through it", async () => {
  const store = memoryStore();
  const texts = [];
  const add = (key, text, seconds) => texts.push(text) && store.add(key, text, seconds);
  await stage({ json: lamps(100) }, { store: { ...store, add } }).walk();
  expect(texts.filter((text) => text.includes("lamp-100"))).toHaveLength(1);
});

test("a read still answers while the store is down", async () => {
  const store = { add: () => Promise.reject(new Refusal("The store is out of reach.")) };
  const result = await stage({ json: lamps(31) }, { store }).call();
  expect(idsIn(result)).toHaveLength(10);
  expect(result.text).toMatch(/10 of 31. Cannot continue: The store is out of reach.$/);
});
