import fc from "fast-check";
import { LosslessNumber } from "lossless-json";
import { expect, test } from "vitest";
import { serialise } from "../../generator/emit/render/serialise.ts";

test("any JSON value reads back the same", () => {
  const roundTrip = fc.property(fc.jsonValue(), fc.constantFrom(undefined, 1, 2), (value, oneLineFrom) => {
    expect(JSON.stringify(JSON.parse(serialise(value, oneLineFrom)))).toBe(JSON.stringify(value));
  });
  fc.assert(roundTrip, { seed: 6, numRuns: 200 });
});

test("small values take one line, the root never does, and digits are kept", () => {
  const long = "x".repeat(120);
  expect(serialise({ a: { id: new LosslessNumber("9007199254740993"), no: undefined }, b: [long, []] })).toBe(
    `{\n  "a": {"id": 9007199254740993},\n  "b": [\n    "${long}",\n    []\n  ]\n}\n`,
  );
  expect(serialise({})).toBe("{}\n");
});
