import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { dump, load } from "js-yaml";
import { expect, test } from "vitest";
import { Problem } from "../generator/base/problem.ts";
import { draftServer } from "../generator/emit/draft.ts";
import { planInMemory } from "../templates/model/plan/plan.ts";
import { brokenClientRules } from "./support/client-rules.ts";
import { connect } from "./support/connect.ts";
import { folderWith } from "./support/folder.ts";
import { loopback } from "./support/loopback.ts";
import { environmentOf, sampledCalls } from "./support/sampled-calls.ts";

// For a long run: MUTATION_ROUNDS=500 MUTATION_SEED=2 npx vitest run test/mutation.test.ts
const numRuns = Number(process.env.MUTATION_ROUNDS ?? 3);
const seed = Number(process.env.MUTATION_SEED ?? 1);

const ODD_VALUES = [
  ...[null, true, false, 0, -1, 1.5, 1e21, [], {}, [null], [[]], { $ref: "#" }, { $ref: "#/paths" }, { $ref: 1 }],
  ...[
    "",
    " ",
    "__proto__",
    "constructor",
    "help",
    "*",
    "{",
    "/{a}/{a}",
    "a[",
    "abs(@)",
    "@",
    "\0\n\ud800",
    "x".repeat(3000),
  ],
];
const ODD_KEYS = ["", "__proto__", "constructor", "toString", "$ref", "0", "allOf", "items", "body", "params", "a.b"];
const ODD_TEXT = [
  ":",
  "- ",
  "\t",
  "\n",
  "'",
  '"',
  "{",
  "]",
  "&a ",
  "*a ",
  "!!binary ",
  "<<: ",
  "\n---\n",
  "\0",
  "#",
  "~",
];
/** What an error says when it is a bug's and not a sentence of ours. */
const BUG =
  /The server failed|Cannot read prop|Cannot convert|is not a function|is not iterable|call stack|\[object |\n +at /;

const choose = (items, draw) => items[draw % items.length];

/** Every `[holder, key]` of a tree. */
const spotsOf = (node) =>
  Object.entries(node !== null && typeof node === "object" ? node : {}).flatMap(([key, child]) => [
    [node, key],
    ...spotsOf(child),
  ]);

const put = (holder, key, value) =>
  Object.defineProperty(holder, key, {
    value: structuredClone(value),
    enumerable: true,
    writable: true,
    configurable: true,
  });
const drop = (holder, key) => (Array.isArray(holder) ? holder.splice(key, 1) : delete holder[key]);

const STRUCTURE = [
  (holder, key) => drop(holder, key),
  (holder, key, draw) => put(holder, key, choose(ODD_VALUES, draw)),
  (holder, key) => put(holder, key, [holder[key]]),
  (holder, key, draw) =>
    put(holder, Array.isArray(holder) ? holder.length : choose(ODD_KEYS, draw), holder[key]) && drop(holder, key),
  // A value from under the same key elsewhere is well formed, so it gets past the first checks.
  (holder, key, draw, spots) =>
    put(
      holder,
      key,
      choose(
        spots.filter((spot) => spot[1] === key),
        draw,
      )[0][key],
    ),
];

const TEXT = [
  (text, at) => text.slice(0, at),
  (text, at, draw) => text.slice(0, at) + text.slice(at + 1 + (draw % 80)),
  (text, at, draw) => text.slice(0, at) + choose(ODD_TEXT, draw) + text.slice(at),
  (text, at) => text.slice(0, at) + text.slice(at).replace(/\n.*/, "$&$&"),
  (text, at) => text.slice(0, at) + text.slice(at).replace(/\n.*/, ""),
];

function mutateStructure(text, edits) {
  const tree = load(text);
  for (const [kind, at, draw] of edits) {
    const spots = spotsOf(tree);
    choose(STRUCTURE, kind)(...choose(spots, at), draw, spots);
  }
  return dump(tree);
}

const mutateText = (whole, edits) =>
  edits.reduce((text, [kind, at, draw]) => choose(TEXT, kind)(text, at % (text.length + 1), draw), whole);

async function expectSuccessOrClearError(files, name, turn) {
  const folder = folderWith(files);
  const options = { spec: join(folder, `${name}.openapi.yaml`), out: join(folder, "out") };
  const draft = await draftServer(options).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    expect(error.message).toMatch(/\w+ \w+/);
    expect(error.message).not.toMatch(BUG);
  });
  if (!draft) return;
  const plan = planInMemory(draft.plan);
  const { client, call } = await connect(plan, environmentOf(plan.index, { MODE: "mock" }));
  expect(brokenClientRules((await client.listTools()).tools, client.getInstructions())).toEqual([]);
  for (const { tool, args } of sampledCalls(plan, turn % 2 === 1))
    expect((await call(tool, args)).text).not.toMatch(BUG);
  await client.close();
}

const draw = fc.noBias(fc.nat());
// A document forgives much, so it takes more edits at once than an annotation file does.
const KINDS = [
  { kind: "a document's structure", file: "openapi", alone: true, mutate: mutateStructure, maxLength: 60 },
  { kind: "an annotated document's structure", file: "openapi", mutate: mutateStructure, maxLength: 8 },
  { kind: "a document's text", file: "openapi", alone: true, mutate: mutateText, maxLength: 2 },
  { kind: "an annotation file's structure", file: "mcp", mutate: mutateStructure, maxLength: 2 },
  { kind: "an annotation file's text", file: "mcp", mutate: mutateText, maxLength: 1 },
];

test.for(KINDS)("a change to $kind ends in success or a clear error", { timeout: 20_000 * numRuns }, async (kind) => {
  const { file, alone, mutate, maxLength } = kind;
  // No edit can then make a `$ref` out of a real host's address.
  const { url } = await loopback();
  const read = (path) =>
    readFileSync(new URL(`../specs/${path}`, import.meta.url), "utf8").replace(/https?:\/\/[\w.:-]+/g, url);
  const edits = fc.array(fc.tuple(draw, draw, draw), { minLength: 1, maxLength, size: "max" });
  const property = fc.asyncProperty(fc.constantFrom("devto", "flipkart"), edits, draw, (name, some, turn) => {
    const paths = [`${name}.openapi.yaml`, ...(alone ? [] : [`${name}.mcp.yaml`])];
    const files = paths.map((path) => [path, path.includes(`.${file}.`) ? mutate(read(path), some) : read(path)]);
    return expectSuccessOrClearError(Object.fromEntries(files), name, turn);
  });
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
});
