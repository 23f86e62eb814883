import { serve } from "../../support/server.ts";

export const string = { type: "string" };
export const integer = { type: "integer" };
export const object = (properties, required = []) => ({ type: "object", properties, required });
export const array = (items) => ({ type: "array", items });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });

/** An operation from its reply's schema, its query's schemas by name, and its body's schema. */
export const operation = (reply, query = {}, body = undefined) => ({
  parameters: Object.entries(query).map(([name, schema]) => ({ name, in: "query", schema })),
  ...(body && { requestBody: { content: { "application/json": { schema: body } } } }),
  responses: reply
    ? { 200: { description: "Done", content: { "application/json": { schema: reply } } } }
    : { 204: { description: "Done" } },
});

/** A mock server for these paths. */
export async function shop(paths, schemas = {}, mock = undefined) {
  const declared = Object.entries(paths).map(([path, item]) => {
    const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
    return [path, { parameters: names.map((name) => ({ name, in: "path", required: true, schema: string })), ...item }];
  });
  const document = {
    openapi: "3.0.3",
    info: { title: "Shop", version: "1" },
    servers: [{ url: "https://shop.example.com/v1" }],
    paths: Object.fromEntries(declared),
    components: { schemas },
  };
  return reading(
    await serve({
      document,
      annotations: mock && { mock },
      env: { TEST_MODE: "mock", TEST_CONFIRM: "none" },
    }),
  );
}

/** `json` gives a call's reply at the full level, and `all` follows its cursors. */
export function reading({ run }) {
  async function full(key, params) {
    const result = await run(key, { detail_level: "full", ...params });
    if (result.isError) throw new Error(result.text);
    const json = JSON.parse(result.content.find((block) => /^[[{]/.test(block.text)).text);
    return { json, cursor: /"cursor":"(c\d+)"/.exec(result.text)?.[1] };
  }
  async function all(key, params = {}) {
    const { json, cursor } = await full(key, params);
    const items = Array.isArray(json) ? json : Object.values(json).find(Array.isArray);
    return cursor ? [...items, ...(await all(key, { cursor }))] : items;
  }
  return { run, all, json: async (key, params = {}) => (await full(key, params)).json };
}
