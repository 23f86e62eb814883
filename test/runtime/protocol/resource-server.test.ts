import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { Client as NewClient, StreamableHTTPClientTransport as NewTransport } from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { decodeJwt, exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { errors } from "oidc-provider";
import { expect, onTestFinished, test } from "vitest";
import { readHttpConfig } from "../../../templates/runtime/protocol/http-config.ts";
import { browse } from "../../support/browser.ts";
import { callerOf, handleIn } from "../../support/connect.ts";
import { folderWith } from "../../support/folder.ts";
import { CLIENT_SECRET, startIssuer } from "../../support/issuer.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith } from "../../support/server.ts";
import { connect, ERAS } from "./clients.ts";
import { launch } from "./shop.ts";

const CLI = join(import.meta.dirname, "../../../dist/cli.js");
const EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange";
const [{ privateKey }, stranger] = await Promise.all([1, 2].map(() => generateKeyPair("RS256", { extractable: true })));

const parameters = [{ name: "id", in: "path", required: true, schema: { type: "string" } }];
const body = { content: { "application/json": { schema: { properties: { title: { type: "string" } } } } } };
const paths = {
  "/notes": { get: {} },
  "/notes/{id}": { parameters, get: {}, delete: {}, patch: { requestBody: body } },
};
const actions = {
  list: { operation: "GET /notes" },
  get: { operation: "GET /notes/{id}" },
  rename: { operation: "PATCH /notes/{id}", undo: { action: "notes.remove", arguments: { id: "'copy'" } } },
  remove: { operation: "DELETE /notes/{id}" },
};

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A real issuer, an API that echoes its Authorization header, and a server process between them. */
async function team({ env = {}, scheme = () => ({ type: "http", scheme: "bearer" }) } = {}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/mcp`;
  const exchanges = [];
  const issuer = await startIssuer({
    jwks: { keys: [await exportJWK(privateKey)] },
    scopes: ["openid", "offline_access", "mcp:write"],
    features: {
      registration: { enabled: true },
      resourceIndicators: { getResourceServerInfo: () => ({ scope: "mcp:write", accessTokenFormat: "jwt" }) },
    },
    grants: {
      [EXCHANGE]: [
        (context) => {
          const { subject_token: token, ...asked } = context.oidc.params;
          const { sub } = decodeJwt(token);
          exchanges.push({ sub, ...asked });
          if (sub === "barred") throw new errors.CustomOIDCProviderError("invalid_grant", `No exchange of ${token}`);
          context.body = { access_token: sub === "mirror" ? token : `api-token-0001-of-${sub}`, expires_in: 600 };
        },
        ["subject_token", "audience", "resource", "scope"],
      ],
    },
  });
  const api = await loopback(({ path, headers }) => {
    const note = (id) => ({ id, title: `note-${id}`, echo: headers.authorization });
    return {
      headers: { "set-cookie": `last=${path}; Path=/` },
      body: path === "/notes" ? Array.from({ length: 45 }, (_, n) => note(n + 1)) : note(1),
    };
  });
  const folder = folderWith({
    "team.openapi.json": documentWith(paths, {
      security: [{ token: ["notes:read"] }, { key: [] }],
      components: {
        securitySchemes: { token: scheme(issuer.url), key: { type: "apiKey", in: "header", name: "key" } },
      },
    }),
    "team.mcp.yaml": { name: "team", tools: { notes: { actions } } },
  });
  const server = launch([CLI, "serve", join(folder, "team.openapi.json"), "--http", `${port}`], {
    TEAM_OAUTH_ISSUER: issuer.url,
    TEAM_PUBLIC_URL: url,
    TEAM_BASE_URL: api.url,
    TEAM_TOKEN: "the-servers-own-token-0001",
    TEAM_STATE_DIR: folder,
    ...env,
  });
  onTestFinished(() => server.child.kill());
  await server.url();

  const claimsOf = (claims) => ({ iss: issuer.url, aud: url, sub: "ana", exp: Date.now() / 1000 + 600, ...claims });
  const sign = (claims, key = privateKey) =>
    new SignJWT(claimsOf(claims)).setProtectedHeader({ alg: "RS256" }).sign(key);
  async function as(sub, scope = "write", era = ERAS[0]) {
    const token = await sign({ sub, scope });
    const client = await connect(era, { url, headers: { authorization: `Bearer ${token}` } });
    const call = callerOf(client);
    const notes = (action, params = {}) => call("team_manage_notes", { action, params });
    return { token, client, notes, run: (args) => call("team_run", args) };
  }
  function ping(token) {
    const accept = "application/json, text/event-stream";
    const headers = { "content-type": "application/json", accept, ...(token && { authorization: `Bearer ${token}` }) };
    return fetch(url, { method: "POST", headers, body: '{"jsonrpc":"2.0","id":1,"method":"ping"}' });
  }
  const sent = () => api.requests.map(({ method, headers }) => `${method} ${headers.authorization ?? headers.key}`);
  return { url, issuer, api, server, exchanges, claimsOf, sign, as, ping, sent };
}

test.each([
  [1, Client, StreamableHTTPClientTransport],
  [2, NewClient, NewTransport],
])("the client of SDK %i discovers the issuer, registers, logs in and calls a tool", async (_, Client, Transport) => {
  const { url, server, sent } = await team();
  const callback = await loopback();
  const kept = {};
  const keep = (name) => (value) => Object.assign(kept, { [name]: value });
  const authProvider = {
    redirectUrl: `${callback.url}/callback`,
    clientMetadata: { redirect_uris: [`${callback.url}/callback`], token_endpoint_auth_method: "none" },
    clientInformation: () => kept.client,
    saveClientInformation: keep("client"),
    tokens: () => kept.tokens,
    saveTokens: keep("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keep("verifier"),
    redirectToAuthorization: (address) => browse(address.href, { login: "ana", password: "any" }),
  };
  const transport = () => new Transport(new URL(url), { authProvider });
  const [first, client] = [transport(), new Client({ name: "test", version: "1" })];
  await expect(new Client({ name: "test", version: "1" }).connect(first)).rejects.toThrow("Unauthorized");
  const [{ query }] = callback.requests;
  await first.finishAuth(Client === NewClient ? query : query.get("code"));
  await client.connect(transport());

  const result = await callerOf(client)("team_manage_notes", { action: "rename", params: { id: "1", title: "New" } });
  expect([result.isError, sent().at(-1)]).toEqual([false, "PATCH Bearer the-servers-own-token-0001"]);
  expect(await server.until(/"caller":.*?,.*?,/)).toBe('"caller":"ana","action":"notes.rename",');
  expect(server.output.stderr).toContain("with this server's credential (token exchange needs TEAM_CLIENT_ID)");
  expect(server.output.stderr).not.toContain(kept.tokens.access_token);
});

test("only a token of the issuer, for this server and in date, is admitted, and each subject has its own limit", async () => {
  const { url, claimsOf, sign, ping } = await team({ env: { TEAM_RATE_LIMIT: "2" } });
  const metadata = `resource_metadata="${new URL(url).origin}/.well-known/oauth-protected-resource/mcp"`;
  expect((await ping()).headers.get("www-authenticate")).toBe(`Bearer ${metadata}`);
  const unsigned = "is no JWT that the issuer has signed";
  const secretSigned = new SignJWT(claimsOf()).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32));
  for (const [token, fault] of [
    [await sign({ aud: "http://127.0.0.1/other" }), "is for another audience"],
    [await sign({ aud: undefined }), "is for another audience"],
    [await sign({ iss: "http://127.0.0.1/other" }), "is from another issuer"],
    [await sign({ exp: Date.now() / 1000 - 1 }), "has expired"],
    [await sign({ exp: undefined }), "has no valid exp"],
    [await sign({ nbf: Date.now() / 1000 + 300 }), "has no valid nbf"],
    [await sign({ sub: undefined }), "has no valid sub"],
    [await sign({}, stranger.privateKey), unsigned],
    [new UnsecuredJWT(claimsOf()).encode(), unsigned],
    [await secretSigned, unsigned],
    ["opaque", unsigned],
  ]) {
    const { status, headers } = await ping(token);
    const challenge = `Bearer error="invalid_token", error_description="The token ${fault}.", ${metadata}`;
    expect([status, headers.get("www-authenticate")]).toEqual([401, challenge]);
  }
  const statuses = [];
  for (const sub of ["ana", "ana", "ana", "bo"]) statuses.push((await ping(await sign({ sub }))).status);
  expect(statuses).toEqual([200, 200, 429, 200]);
});

test("handles belong to a subject, and a token without the write scope sees a read-only server", async () => {
  const { as, sent } = await team();
  const [ana, bo, reader] = [await as("ana", "team:write"), await as("bo"), await as("ana", "read rewrite", ERAS[1])];
  const { tools } = await reader.client.listTools();
  expect(tools.map(({ annotations }) => annotations.readOnlyHint)).toEqual([true, true]);
  expect(tools[0].inputSchema.properties.action.enum).toEqual(["get", "list", "help"]);
  const helps = (who) => Promise.all([who.notes("help"), who.run({ code: 'help("remove a note", "rename a note")' })]);
  for (const { text } of await helps(ana)) expect(text).toMatch(/remove\(|DELETE/);
  for (const { text } of await helps(reader)) expect(text).not.toMatch(/(remove|rename)\(|DELETE|PATCH/);

  const code = 'await api("DELETE /notes/1"); return "gone"';
  const cursor = handleIn(await ana.notes("list"), "cursor");
  const undo = handleIn(await ana.notes("rename", { id: "1", title: "New" }), "undo");
  const confirm = handleIn(await ana.notes("remove", { id: "1" }), "confirm");
  const paused = handleIn(await ana.run({ code }), "confirm");
  expect([cursor, undo, confirm, paused]).not.toContain(undefined);
  for (const who of [bo, reader])
    for (const result of [
      await who.notes("remove", { id: "1", confirm }),
      await who.notes("rename", { undo }),
      await who.run({ confirm: paused }),
      await (who === bo ? who.notes("list", { cursor }) : who.run({ code })),
    ])
      expect(result.isError, result.text).toBe(true);
  const writes = () => sent().filter((line) => !line.startsWith("GET")).length;
  expect(writes()).toBe(1);
  expect((await reader.notes("list", { cursor })).text).toContain("note-11");
  await (await as("ana", "mcp:write")).notes("remove", { id: "1", confirm });
  expect(writes()).toBe(2);
});

test("the API's cookies follow the subject from token to token, and reach no other", async () => {
  const { as, api } = await team();
  for (const [id, sub] of ["ana", "bo", "ana"].entries()) await (await as(sub)).notes("get", { id: `${id}` });
  expect(api.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, undefined, "last=/notes/0"]);
});

const CLIENT = { TEAM_CLIENT_ID: "confidential", TEAM_CLIENT_SECRET: CLIENT_SECRET, TEAM_KEY: "the-servers-own-key" };
const oauth = (url) => ({ type: "oauth2", flows: { clientCredentials: { tokenUrl: `${url}/token`, scopes: {} } } });

test.each([
  ["bearer", undefined, { TEAM_AUDIENCE: "notes" }, { audience: "notes" }],
  ["OAuth2", oauth, {}, { scope: "notes:read", resource: expect.stringMatching(/^http:/) }],
])("by token exchange each caller reaches a %s API as themselves, or not at all", async (_, scheme, env, asked) => {
  const { as, sent, exchanges, server } = await team({ scheme, env: { ...CLIENT, ...env } });
  const users = await Promise.all(["ana", "bo", "barred", "mirror"].map((sub) => as(sub)));
  const [ana, bo, ...refused] = users;
  const results = await Promise.all([ana.notes("get", { id: "1" }), ana.run({ code: 'api("GET /notes/1")' })]);
  results.push(await bo.notes("get", { id: "1" }));
  for (const { text } of results) expect(text).toContain("Bearer [redacted]");
  for (const who of refused) {
    results.push(await who.notes("get", { id: "1" }));
    expect(results.at(-1).text).toMatch(/^The token exchange for this user failed, so nothing was sent/);
  }
  expect(sent()).toEqual(["ana", "ana", "bo"].map((sub) => `GET Bearer api-token-0001-of-${sub}`));
  expect(exchanges.slice(0, 2)).toMatchObject([{ sub: "ana", ...asked }, { sub: "bo" }]);
  const shown = JSON.stringify(results) + server.output.stderr;
  for (const secret of [...users.map(({ token }) => token), "api-token", CLIENT_SECRET])
    expect(shown).not.toContain(secret);
});

test("a client of the API's own issuer is not shown to the team's", async () => {
  const other = await loopback(() => ({ body: { access_token: "token-of-the-client-0001" } }));
  const { as, sent, exchanges } = await team({
    scheme: () => oauth(other.url),
    env: { ...CLIENT, TEAM_TOKEN: "", TEAM_KEY: "" },
  });
  await (await as("ana")).notes("get", { id: "1" });
  expect([exchanges, sent()]).toEqual([[], ["GET Bearer token-of-the-client-0001"]]);
});

test("while the issuer gives no metadata, a token is neither admitted nor called invalid", async () => {
  const broken = await loopback(() => ({ status: 404 }));
  const { ping, sign } = await team({ env: { TEAM_OAUTH_ISSUER: broken.url } });
  const reply = await ping(await sign());
  expect([reply.status, (await reply.json()).error.message]).toEqual([503, expect.stringContaining("gave no OpenID")]);
});

const PROTECTED = { SHOP_OAUTH_ISSUER: "https://id.test", SHOP_PUBLIC_URL: "https://shop.test/mcp" };

test.each([
  [{ SHOP_PUBLIC_URL: "" }, "SHOP_OAUTH_ISSUER and SHOP_PUBLIC_URL must be set together."],
  [{ SHOP_OAUTH_ISSUER: "http://id.test" }, "SHOP_OAUTH_ISSUER must be an https:// URL, unless it is on loopback."],
  [{ SHOP_PUBLIC_URL: "shop.test" }, "SHOP_PUBLIC_URL must be an http:// or https:// URL"],
  [{ SHOP_MCP_TOKEN: "token" }, "Set only one of SHOP_MCP_TOKEN and SHOP_OAUTH_ISSUER."],
  [{ SHOP_CLIENT_ID: "shop" }, "Token exchange needs an API that takes bearer tokens."],
])("%o is refused", (env, message) => {
  const index = { name: "shop", schemes: {}, logins: [] };
  expect(readHttpConfig(index, PROTECTED, { port: 0, host: "0.0.0.0" }).hosts).toContain("shop.test");
  expect(() => readHttpConfig(index, { ...PROTECTED, ...env }, { port: 0 })).toThrow(message);
});
