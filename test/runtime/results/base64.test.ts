import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const base64 = (text) => Buffer.from(text).toString("base64");
const content = { type: "string", description: "New or changed content, must be base64 encoded" };
const properties = {
  content,
  image: { type: "string", description: "The file in base64, or a URL." },
  raw: { type: "string", format: "byte", description: "As base64url." },
};
const json = { content: { "application/json": { schema: { type: "object", properties } } } };
const document = documentWith({ "/files": { get: {}, post: { requestBody: json } } });

async function served(body = undefined) {
  const api = await loopback(() => ({ body }));
  return { api, ...(await serve({ document, env: { TEST_BASE_URL: api.url } })) };
}

test.each([
  [{ content: "Crème\n  brûlée\n" }, { content: base64("Crème\n  brûlée\n") }],
  [{ content: "one\ntwo" }, { content: base64("one\ntwo") }],
  [{ content: base64("Done already") }, { content: base64("Done already") }],
  [{ content: "AAEC/w==" }, { content: "AAEC/w==" }],
  [{ content: { text: "dGVzdA==" } }, { content: base64("dGVzdA==") }],
  [{ image: "https://a.example/b.png" }, { image: "https://a.example/b.png" }],
  [{ raw: "a ???" }, { raw: "YSA_Pz8=" }],
])("%j is sent as %j", async (params, want) => {
  const { api, run } = await served();
  await run("POST /files", params);
  expect(api.requests[0].json()).toEqual(want);
});

test("a word that could be base64 is refused", async () => {
  const { api, run } = await served();
  expect((await run("POST /files", { content: "TODO" })).text).toContain('content must be {"text":…} or {"base64":…}');
  expect(api.requests).toEqual([]);
});

test.each([
  [base64("a:\n  b: é\n"), "content (base64, shown as text):\n```\na:\n  b: é\n\n```"],
  ["AAEC/w==", "content: AAEC/w=="],
])("the content %s is shown as %j", async (encoded, want) => {
  const { run } = await served({ encoding: "base64", content: encoded });
  expect((await run("GET /files")).text).toBe(`encoding: base64\n${want}`);
});
