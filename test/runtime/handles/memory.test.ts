import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { Refusal } from "../../../templates/model/refusal.ts";
import { handlesOf } from "../../../templates/runtime/handles/handles.ts";
import { memoryStore } from "../../../templates/runtime/handles/memory.ts";

afterEach(() => vi.useRealTimers());

test("a key is added once, read often and taken once", async () => {
  const store = memoryStore();
  expect([await store.add("a:c1", "one", 60), await store.add("a:c1", "two", 60)]).toEqual([true, false]);
  expect([await store.get("a:c1"), await store.get("a:c1")]).toEqual(["one", "one"]);
  expect(await Promise.all([store.take("a:c1"), store.take("a:c1")])).toEqual(["one", undefined]);
});

test("an expired handle is gone, and makes room before a valid one does", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const store = memoryStore({ bytes: 100, count: 4 });
  for (const key of ["a:c1", "a:c2"]) await store.add(key, "kept", 600);
  for (const key of ["b:k1", "c:k1"]) await store.add(key, "brief", 60);
  vi.advanceTimersByTime(60_000);
  await store.add("d:c1", "new", 60);
  expect(await store.get("a:c1")).toBe("kept");
  vi.advanceTimersByTime(540_000);
  expect(await store.take("a:c1")).toBeUndefined();
});

test.each([
  ["many", "x"],
  ["large", "x".repeat(400)],
])("a flood of %s cursors spares other callers and its owner's undo", async (_, value) => {
  const store = memoryStore({ bytes: 1000, count: 20 });
  const [quiet, loud] = [handlesOf(store, "quiet"), handlesOf(store, "loud")];
  const cursor = await quiet.issue("cursor", "page 2");
  const undo = await loud.issue("undo", "before");
  const flood = [];
  for (let count = 0; count < 50; count++) flood.push(await loud.issue("cursor", value));
  expect([await quiet.read("cursor", cursor), await loud.read("undo", undo)]).toEqual(["page 2", "before"]);
  expect([await loud.read("cursor", flood[0]), await loud.read("cursor", flood[49])]).toEqual([undefined, value]);
});

test("a text that would take more than half the store is refused, by its bytes", async () => {
  await expect(memoryStore({ bytes: 100, count: 9 }).add("a:f1", "é".repeat(26), 60)).rejects.toEqual(
    new Refusal("Too large to keep: 52 bytes, and the limit is 50."),
  );
});

test("it never holds more than its limits, and always the newest handle", async () => {
  const additions = fc.array(fc.tuple(fc.constantFrom("a:c", "a:u", "b:c"), fc.nat(50)), { maxLength: 40 });
  const property = fc.asyncProperty(additions, async (added) => {
    const store = memoryStore({ bytes: 100, count: 5 });
    for (const [index, [shelf, size]] of added.entries()) {
      await store.add(shelf + index, "x".repeat(size), 60);
      expect(await store.get(shelf + index)).toHaveLength(size);
    }
    const texts = await Promise.all(added.map(([shelf], index) => store.get(shelf + index)));
    expect(texts.filter((text) => text !== undefined).length).toBeLessThanOrEqual(5);
    expect(texts.join("").length).toBeLessThanOrEqual(100);
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
