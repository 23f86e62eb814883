import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { planInMemory } from "../../../templates/model/plan/plan.ts";
import { logIn, logOut } from "../../../templates/runtime/login/login.ts";
import { browse } from "../../support/browser.ts";
import { cli } from "../../support/cli.ts";
import { callerOf } from "../../support/connect.ts";
import { folderWith } from "../../support/folder.ts";
import { CLIENT_SECRET, startIssuer } from "../../support/issuer.ts";
import { loopback } from "../../support/loopback.ts";
import { documentWith, planOf, serve } from "../../support/server.ts";

const ANA = { login: "ana", password: "any" };
const addressIn = (text) => /^http\S+$/m.exec(text)?.[0];

const SCHEMES = {
  discovery: (url) => ({ type: "openIdConnect", openIdConnectUrl: `${url}/.well-known/openid-configuration` }),
  code: (url) => ({
    type: "oauth2",
    flows: { authorizationCode: { authorizationUrl: `${url}/auth`, tokenUrl: `${url}/token`, scopes: {} } },
  }),
  password: (url) => ({ type: "oauth2", flows: { password: { tokenUrl: `${url}/token`, scopes: {} } } }),
};

/** An issuer, an API that takes its tokens and echoes them, and the settings of a server between the two. */
async function world({ scheme = "discovery", env: more = {}, spends = false } = {}) {
  const issuer = await startIssuer();
  const spent = new Set();
  const api = await loopback(async ({ headers }) => {
    const value = headers.authorization?.slice(7) ?? "";
    const token = spent.has(value) ? undefined : await issuer.tokenOf(value);
    if (spends) spent.add(value);
    return token ? { body: { user: token.accountId, scope: token.scope, echo: value } } : { status: 401 };
  });
  const needs = (scope) => ({ security: [{ oauth: [scope] }] });
  const document = documentWith(
    { "/me": { get: needs("notes:read") }, "/notes": { post: needs("notes:write") } },
    { servers: [{ url: api.url }], components: { securitySchemes: { oauth: SCHEMES[scheme](issuer.url) } } },
  );
  const state = join(folderWith(), "state");
  const env = { TEST_STATE_DIR: state, TEST_CLIENT_ID: "public", ...more };
  const plan = planInMemory((await planOf({ document })).plan);
  const said = [];
  async function login({ device = false, visit = (address) => browse(address, ANA), ...changes } = {}) {
    const visits = [];
    const say = (text) => said.push(text) && addressIn(text) && visits.push(visit(addressIn(text)));
    await logIn({ plan, env: { ...env, ...changes }, device, say });
    await Promise.all(visits);
  }
  const me = async (settings = env) => (await (await serve({ document, env: settings })).run("GET /me")).text;
  const logout = () => logOut({ plan, env, say: (text) => said.push(text) });
  return { issuer, api, document, state, env, said, login, logout, me };
}

test.each([
  ["discovery", { TEST_CLIENT_ID: "public" }],
  ["code", { TEST_CLIENT_ID: "confidential", TEST_CLIENT_SECRET: CLIENT_SECRET }],
])("a browser's login by %s makes a server live, until logout revokes it", async (scheme, env) => {
  const { issuer, state, said, login, logout, me } = await world({ scheme, env });
  expect(await me({ TEST_STATE_DIR: state, TEST_CLIENT_ID: "public" })).toContain("node dist/server.js login");
  await login();
  expect(said[0]).toContain("code_challenge_method=S256");
  const [file, ...others] = readdirSync(state);
  expect([statSync(state).mode & 0o777, statSync(join(state, file)).mode & 0o777, others]).toEqual([0o700, 0o600, []]);
  const shown = await me({ TEST_STATE_DIR: state });
  expect(shown).toMatch(/ana/);
  expect(await me({ TEST_STATE_DIR: state, TEST_CLIENT_ID: "another" })).toMatch(/^Not logged in/);

  const token = JSON.parse(readFileSync(join(state, file), "utf8")).accessToken;
  await logout();
  expect([said.at(-1), readdirSync(state), await issuer.tokenOf(token)]).toEqual([
    "Logged out, and revoked.",
    [],
    undefined,
  ]);
  expect(await me({ TEST_STATE_DIR: state })).toMatch(/^Mock data/);
  expect(issuer.issued.filter((each) => `${shown}${said}`.includes(each))).toEqual([]);
});

test("a server that is running takes up a login, and a read-only one asks for no write scope", async () => {
  const { document, env, login } = await world();
  const { run } = await serve({ document, env });
  expect((await run("GET /me")).text).toMatch(/^Not logged in, so nothing was sent/);
  await login({ TEST_READ_ONLY: "1" });
  const { text } = await run("GET /me");
  expect([text.includes("notes:read"), text.includes("notes:write")]).toEqual([true, false]);
});

test("an answer with another state is turned away, and the login waits on", async () => {
  const { login, me } = await world();
  await login({
    async visit(address) {
      const back = new URL(address).searchParams.get("redirect_uri");
      expect((await fetch(`${back}?code=other&state=other`)).status).toBe(400);
      await browse(address, ANA);
    },
  });
  expect(await me()).toContain("ana");
});

test("a login that the person declines stores nothing", async () => {
  const { login, state } = await world();
  const visit = (address) => {
    const query = new URL(address).searchParams;
    return fetch(`${query.get("redirect_uri")}?error=access_denied&state=${query.get("state")}`);
  };
  await expect(login({ visit })).rejects.toThrow("The issuer refused the login: access_denied");
  expect(readdirSync(state)).toEqual([]);
});

test("the device flow is found above the document's token URL, and waits for the person", async () => {
  const { issuer, login, me } = await world({ scheme: "code" });
  // The usual five seconds between two polls are shortened.
  issuer.provider.use(async (context, next) => {
    await next();
    if (context.body?.device_code) context.body.interval = 0.1;
  });
  const polled = once(issuer.provider, "grant.error");
  await login({ device: true, visit: (address) => polled.then(() => browse(address, ANA)) });
  expect(await me()).toContain("ana");
});

test("the password grant takes the place of client credentials", async () => {
  const env = { TEST_CLIENT_ID: "confidential", TEST_CLIENT_SECRET: CLIENT_SECRET, TEST_USERNAME: "bo" };
  const { issuer, me } = await world({ scheme: "password" });
  expect(await me({ ...env, TEST_PASSWORD: "bo-password" })).toMatch(/bo.*notes:read notes:write/s);
  expect(await me({ ...env, TEST_PASSWORD: "bo-password", TEST_SCOPES: "notes:read" })).not.toContain("notes:write");
  expect(await me({ ...env, TEST_PASSWORD: "wrong" })).toMatch(
    /^The token request with TEST_USERNAME and TEST_PASSWORD failed/,
  );
  await expect(me({ ...env, TEST_USERNAME: "" })).rejects.toThrow("TEST_CLIENT_ID is set, but TEST_USERNAME is not.");
  expect(issuer.granted).toEqual(["password", "password"]);
});

test("a refresh token that is set survives its rotation and a restart", async () => {
  const { issuer, env, login, me } = await world({ spends: true });
  await login();
  const settings = { ...env, TEST_STATE_DIR: folderWith(), TEST_REFRESH_TOKEN: issuer.issued[1] };
  for (const _ of [1, 2, 3]) expect(await me(settings)).toContain("ana");
  expect(issuer.granted).toEqual(["authorization_code", "refresh_token", "refresh_token", "refresh_token"]);
});

test("four processes renew one login 100 times, and a kill during a renewal leaves its file whole", async () => {
  const { issuer, document, env, state } = await world();
  const cwd = folderWith({ "test.openapi.json": document });
  const { actions } = (await cli(["from", "test.openapi.json", "--out", "server", "--json"], { cwd })).json();
  const server = join(cwd, "server/dist/server.js");
  // Tokens that have expired when they arrive make every call a renewal.
  let hold = () => {};
  issuer.provider.use(async (context, next) => {
    await (context.path === "/token" ? hold() : undefined);
    await next();
    if (context.body?.expires_in) context.body.expires_in = 0;
  });
  const login = spawn(process.execPath, [server, "login"], { env });
  const ended = once(login, "exit");
  let log = "";
  login.stderr.on("data", (chunk) => (log += chunk));
  await expect.poll(() => addressIn(log), { timeout: 20_000 }).toBeDefined();
  await browse(addressIn(log), ANA);
  expect(await ended).toEqual([0, null]);

  const { tool, action } = actions.find(({ operations }) => operations.includes("GET /me"));
  async function start() {
    const transport = new StdioClientTransport({ command: process.execPath, args: [server], env, stderr: "pipe" });
    transport.stderr.on("data", (chunk) => (log += chunk));
    const client = new Client({ name: "test", version: "1" });
    await client.connect(transport);
    onTestFinished(() => client.close());
    return { pid: transport.pid, me: async () => (await callerOf(client)(tool, { action })).text };
  }
  const servers = await Promise.all([start(), start(), start(), start()]);
  const texts = [];
  await Promise.all(
    servers.map(async ({ me }) => {
      for (let call = 0; call < 25; call++) texts.push(await me());
    }),
  );
  expect(texts.filter((text) => !text.includes("ana"))).toEqual([]);
  expect(issuer.granted.filter((grant) => grant === "refresh_token")).toHaveLength(100);

  const [file] = readdirSync(state).map((name) => join(state, name));
  const before = readFileSync(file, "utf8");
  hold = () => {
    hold = () => {};
    process.kill(servers[0].pid, "SIGKILL");
    return new Promise(() => {});
  };
  await expect(servers[0].me()).rejects.toThrow();
  expect(readFileSync(file, "utf8")).toBe(before);
  // The dead process's lock is aged, to spare the test its ten seconds.
  utimesSync(`${file}.lock`, 0, 0);
  expect(await servers[1].me()).toContain("ana");

  const loggedOut = await cli(["logout", "server"], { cwd, env });
  expect([loggedOut.code, loggedOut.stderr.trim(), readdirSync(state)]).toEqual([0, "Logged out, and revoked.", []]);
  expect(issuer.issued.filter((token) => `${log}${texts}`.includes(token))).toEqual([]);
}, 90_000);
