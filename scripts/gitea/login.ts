import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Generation } from "../../generator/generate.ts";
import { browse } from "../../test/support/browser.ts";
import { root } from "../paths.ts";
import { scratch } from "../scratch.ts";
import { OWNER } from "./instance.ts";

const PASSWORD = "Seeds-and-soil-42";

/** Logs in as a person would, calls as that person, renews the login and logs out. `token` only prepares Gitea. */
export async function logInByBrowser(origin: string, token: string): Promise<void> {
  async function prepare(method: string, path: string, body: object): Promise<{ client_id: string }> {
    const headers = { authorization: `token ${token}`, "content-type": "application/json" };
    const reply = await fetch(`${origin}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    assert.ok(reply.ok, `${path}: HTTP ${reply.status}`);
    return reply.json();
  }
  await prepare("PATCH", `/admin/users/${OWNER}`, {
    login_name: OWNER,
    password: PASSWORD,
    must_change_password: false,
  });
  const application = { name: "mcp", redirect_uris: ["http://127.0.0.1/callback"], confidential_client: false };
  const { client_id } = await prepare("POST", "/user/applications/oauth2", application);

  // Gitea's document does not mention its OpenID provider, so an annotation file does.
  const [annotations, out, state] = ["login.mcp.yaml", "login-server", "login-state"].map((name) =>
    join(scratch, name),
  );
  const auth = { oauth: { type: "oauth2", discovery_url: "/.well-known/openid-configuration" } };
  writeFileSync(annotations, JSON.stringify({ auth, include: ["GET /user"] }));
  const env = { GITEA_BASE_URL: `${origin}/api/v1`, GITEA_STATE_DIR: state };
  const cli = join(root, "dist/cli.js");
  const run = (...args: string[]): string =>
    execFileSync(process.execPath, [cli, ...args], { cwd: scratch, env, encoding: "utf8" });
  const { actions }: Generation = JSON.parse(
    run("from", `${origin}/swagger.v1.json`, "--annotations", annotations, "--out", out, "--json"),
  );

  const login = spawn(process.execPath, [cli, "login", out], { env: { ...env, GITEA_CLIENT_ID: client_id } });
  const ended = once(login, "exit");
  for await (const line of createInterface(login.stderr))
    if (line.startsWith("http")) await browse(line, { user_name: OWNER, password: PASSWORD, granted: "true" });
    else console.log(line);
  assert.deepEqual(await ended, [0, null]);

  const whoAmI = (): string => run("call", out, actions[0].tool, `action=${actions[0].action}`);
  assert.match(whoAmI(), new RegExp(`${OWNER}@example.com`));
  const file = join(state, readdirSync(state)[0]);
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), accessToken: "no-longer-valid" }));
  assert.match(whoAmI(), new RegExp(`${OWNER}@example.com`));
  run("logout", out);
  assert.deepEqual(readdirSync(state), []);
  console.log("ok logs in by browser, calls as that person, renews after a 401, and logs out");
}
