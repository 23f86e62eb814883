import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { annotationJsonSchema } from "../../generator/annotations/schema.ts";

test("mcp.schema.json is fresh (npm run schema)", () => {
  expect(readFileSync("mcp.schema.json", "utf8")).toBe(annotationJsonSchema());
});

test("it accepts the shipped annotation files and refuses an unknown key", () => {
  const isValid = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(annotationJsonSchema()));
  const files = ["devto", "flipkart"].map((name) =>
    parse(readFileSync(`specs/${name}.mcp.yaml`, "utf8"), { merge: true }),
  );
  expect([...files, { tool: {} }].map((file) => isValid(file))).toEqual([true, true, false]);
});
