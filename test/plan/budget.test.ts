import { expect, test } from "vitest";
import { countDefinitions, countTokens } from "../../generator/plan/definitions/tokens.ts";
import { brokenClientRules } from "../support/client-rules.ts";
import { documentWith, planOf, serve } from "../support/server.ts";

const awkward = {
  type: "object",
  properties: {
    "page[size]": { type: "integer", default: 3, enum: [3, 5] },
    anything: {},
    mixed: { type: "array", items: {} },
    either: { oneOf: [{ type: "integer" }, { type: "string", pattern: "^a" }] },
    state: { type: "string", enum: ["open", "<|endoftext|>"], description: "word ".repeat(400) },
    again: { $ref: "#/components/schemas/Awkward" },
  },
};
const NOUNS = "apple brick cloud drum eagle flute grape horse igloo jewel kite lemon mango nest olive".split(" ");
const requestBody = { content: { "application/json": { schema: awkward.properties.again } } };
const paths = NOUNS.flatMap((noun) =>
  NOUNS.slice(0, 6).map((part) => [
    `/${noun}s/{id}/long_${part}_collections`,
    { get: { tags: [noun] }, post: { tags: [noun], requestBody } },
  ]),
);
const document = documentWith(Object.fromEntries(paths), { components: { schemas: { Awkward: awkward } } });

async function received(options) {
  const { client, plan } = await serve({ document, options });
  const { tools } = await client.listTools();
  const read = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  return {
    plan,
    tools,
    instructions: client.getInstructions(),
    tokens: countTokens(JSON.stringify(read)) + countTokens(client.getInstructions() ?? ""),
  };
}

test("each budget holds, with whole enums or none, and the same names", async () => {
  const names = new Set();
  const kinds = [];
  for (const budget of [300, 600, 2500, 50_000]) {
    const { plan, tools, tokens, instructions } = await received({ budget, maxTools: 4 });
    expect(tokens).toBeLessThanOrEqual(budget);
    expect(tokens).toBe(countDefinitions(plan.index).total);
    expect(brokenClientRules(tools, instructions)).toEqual([]);
    kinds.push(
      tools.flatMap((tool) => tool.inputSchema.properties.action?.enum ?? []).filter((name) => name !== "help").length,
    );
    names.add(JSON.stringify(Object.entries(plan.actions).map(([domain, actions]) => [domain, Object.keys(actions)])));
  }
  expect(kinds).toEqual([0, 0, 180, 180]);
  expect(names.size).toBe(1);
});

test("a budget that cannot be met names the smallest that can", async () => {
  const { message } = await planOf({ document, options: { budget: 50 } }).catch((error) => error);
  const least = Number(/smallest for these tools is (\d+)/.exec(message)[1]);
  expect((await received({ budget: least })).tokens).toBe(least);
  await expect(planOf({ document, options: { budget: least - 1 } })).rejects.toThrow("cannot be met");
});

test("the default budget gives way to the tools that were asked for, with a warning", async () => {
  const annotations = { instructions: "1, ".repeat(200) };
  const options = { layout: "split", maxTools: 15 };
  const { plan, warnings } = await planOf({ document, annotations, options });
  const least = countDefinitions(plan.index).total;
  expect(least).toBeGreaterThan(1500);
  expect(warnings).toEqual([{ code: "budget", message: expect.stringContaining(`these tools is ${least}.`) }]);
  await expect(planOf({ document, annotations, options: { ...options, budget: 1500 } })).rejects.toThrow(
    "cannot be met",
  );
});

test("the flat layout suits every client, and refuses a budget that it cannot meet", async () => {
  const { tools, tokens, instructions } = await received({ layout: "flat" });
  expect(tools).toHaveLength(180);
  expect(brokenClientRules(tools, instructions)).toEqual([]);
  const refused = planOf({ document, options: { layout: "flat", budget: 50 } });
  await expect(refused).rejects.toThrow(`the flat layout takes ${tokens}.`);
});

test("a budget is a ceiling, and is not filled", async () => {
  const { tokens, plan } = await received({ budget: 50_000, maxTools: 4 });
  const taught = Object.values(plan.index.domains).flatMap((entry) => Object.keys(entry.taught));
  expect(tokens).toBeLessThan(2500);
  expect(taught.length).toBeLessThan(30);
});

test("an input that nearly every operation has is left to each action's page", async () => {
  const parameters = ["pretty", "shade"].map((name) => ({ name, in: "query", schema: { type: "string" } }));
  const routes = NOUNS.map((noun, at) => [`/${noun}s`, { get: { parameters: parameters.slice(0, at < 2 ? 2 : 1) } }]);
  const { client, call } = await serve({ document: documentWith(Object.fromEntries(routes)) });
  expect(JSON.stringify(await client.listTools())).not.toContain("pretty");
  expect((await call("test_run", { code: 'help("list apples")' })).text).toMatch(/GET \/apples \{shade\?\}/);
  expect((await call("test_run", { code: 'help("GET /apples")' })).text).toContain("pretty");
});

test("an input named like a member of every object is not declared", async () => {
  const parameters = [{ name: "constructor", in: "query", schema: { type: "string" } }];
  const { client } = await serve({
    document: documentWith({ "/cars": { get: { parameters } } }),
    options: { layout: "flat" },
  });
  const [{ inputSchema, description }] = (await client.listTools()).tools;
  expect(Object.keys(inputSchema.properties)).not.toContain("constructor");
  expect(description).toContain("constructor");
});

test.each([
  [{}, { instructions: "1, ".repeat(400) }, "code", ["test_run", "test_query"]],
  [{ budget: 5000 }, undefined, "domain", "test_run"],
  [{ maxTools: 12 }, undefined, "domain", "test_run"],
  [{}, { programs: false }, "domain", undefined],
  [{ layout: "split", maxTools: 2 }, undefined, "split", "test_query"],
])("with %o and the annotations %o, the layout is %s", async (options, annotations, layout, last) => {
  const { client, plan } = await serve({ document, options, annotations });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(plan.index.layout).toBe(layout);
  if (Array.isArray(last)) expect(names).toEqual(last);
  else expect(names.at(-1)).toMatch(last ?? "_manage_");
});
