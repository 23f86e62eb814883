import { expect, test } from "vitest";
import { operationsOf } from "../../templates/model/plan/action.ts";
import { planInMemory } from "../../templates/model/plan/plan.ts";
import { leastScopes } from "../../templates/runtime/auth/scopes.ts";
import { decideAccess } from "../../templates/runtime/call/access.ts";
import { readSettings } from "../../templates/runtime/call/settings.ts";
import { loopback } from "../support/loopback.ts";
import { documentWith, planOf, serve } from "../support/server.ts";

const text = { type: "string" };
const token = (place, description = "Authentication token.") => ({
  name: "token",
  in: place,
  required: true,
  description,
  schema: text,
});
const form = (properties, required) => ({
  requestBody: {
    content: { "application/x-www-form-urlencoded": { schema: { type: "object", properties, required } } },
  },
});
const paths = {
  "/people": { get: { parameters: [token("header")] } },
  "/rooms": { get: { parameters: [token("query")] } },
  "/posts": { post: form({ token: { ...text, description: "Authentication token." }, text }, ["token"]) },
};
const oauth = { type: "oauth2", flows: { clientCredentials: { tokenUrl: "/oauth/issue", scopes: {} } } };
const secured = { security: [{ oauth: [] }], components: { securitySchemes: { oauth } } };

async function sent(rest, env) {
  const api = await loopback();
  const { run } = await serve({ document: documentWith(paths, rest), env: { TEST_BASE_URL: api.url, ...env } });
  for (const [key, params] of [["GET /people"], ["GET /rooms"], ["POST /posts", { text: "hi" }]])
    await run(key, params);
  return api.requests.map(({ url, headers, text }) =>
    [url, headers.authorization ?? headers.token, text].join(" ").trim(),
  );
}

test.each([secured, { components: secured.components }])(
  "an input that repeats the bearer token is left to it",
  async (rest) => {
    expect(await sent(rest, { TEST_OAUTH: "t1" })).toEqual([
      "/people Bearer t1",
      "/rooms Bearer t1",
      "/posts Bearer t1 text=hi",
    ]);
  },
);

test("with no scheme, it is one setting that goes wherever each operation takes it", async () => {
  expect(await sent({}, { TEST_TOKEN: "t1" })).toEqual(["/people t1", "/rooms?token=t1", "/posts  text=hi&token=t1"]);
});

test("a token that an operation acts on stays an input", async () => {
  const document = documentWith(
    { "/a": { get: {} }, "/verify": { get: { parameters: [token("query", "From the email")] } } },
    secured,
  );
  const { run } = await serve({ document });
  expect((await run("GET /verify")).text).toContain("Missing token.");
});

test("a token endpoint is no action, unless the annotation file names it", async () => {
  const endpoints = { "/oauth/issue": { post: {}, delete: {} }, "/exchange": { post: form({ grant_type: text }) } };
  const document = documentWith(endpoints, secured);
  const served = async (annotations) => {
    const { plan } = await planOf({ document, annotations });
    return Object.values(plan.actions)
      .flatMap((actions) => Object.values(actions).flatMap(operationsOf))
      .sort();
  };
  expect(await served()).toEqual(["DELETE /oauth/issue"]);
  const tools = { keys: { actions: { swap: { operation: "POST /exchange" } } } };
  expect(await served({ tools })).toEqual(["DELETE /oauth/issue", "POST /exchange"]);
});

test.each([
  [{}, ["all"]],
  [{ TEST_READ_ONLY: "1" }, ["read"]],
  [{ TEST_DENY: "*.delete*" }, ["add", "read"]],
])("under %j, the scopes %j are enough", async (env, want) => {
  const anyOf = (...scopes) => ({ security: scopes.map((scope) => ({ oauth: [scope] })) });
  const notes = { get: anyOf("all", "read"), post: anyOf("all", "add"), delete: anyOf("all") };
  const { plan } = await planOf({ document: documentWith({ "/notes": notes }, secured) });
  const access = decideAccess(plan.index, readSettings(plan.index, env), env);
  expect(leastScopes(planInMemory(plan), access.index, ["oauth"])).toEqual(want);
});

test.each([
  [{ type: "http", scheme: "digest" }, /"main" is "digest", which needs a handshake/],
  [{ type: "oauth2", flows: { implicit: { authorizationUrl: "/a", scopes: {} } } }, /only a ready access token/],
  [{ type: "apiKey", in: "header", name: "Authorization", "x-amazon-apigateway-authtype": "awsSigv4" }, /signed/],
  [{ type: "mutualTLS" }, /^$/],
])("generation warns of what cannot be served: %j", async (main, want) => {
  const rest = { security: [{ main: [] }], components: { securitySchemes: { main } } };
  const { project } = await planOf({ document: documentWith({ "/a": { get: {} } }, rest) });
  expect(project.warnings.flatMap(({ code, message }) => (code === "bad-scheme" ? message : [])).join()).toMatch(want);
});
