import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answering, freePort, scratch } from "../scratch.ts";

export const OWNER = "gardener";
const NOBODY = 65534;

// With these settings Gitea talks to nothing but its callers.
const settings = (port: number): string => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron]
ENABLED = false
[cron.update_checker]
ENABLED = false
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
`;

/** A fresh Gitea on loopback with one user: `gitea` on the PATH, or the program that GITEA_BIN names. */
export async function startGitea(): Promise<{ origin: string; token: string }> {
  const program = process.env.GITEA_BIN ?? "gitea";
  const port = await freePort();
  const home = join(scratch, "gitea");
  const config = join(home, "app.ini");
  mkdirSync(home);
  writeFileSync(config, settings(port));
  // Gitea is not to be run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) {
    chmodSync(scratch, 0o711);
    for (const path of [home, config]) chownSync(path, NOBODY, NOBODY);
  }
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home } };

  function gitea(command: string): string {
    const args = [...command.split(" "), "--config", config];
    const { error, status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
    assert.ok(!error, "No gitea on the PATH. Install it, or set GITEA_BIN.");
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  }
  gitea("migrate");
  gitea(
    `admin user create --username ${OWNER} --email ${OWNER}@example.com --random-password --admin --must-change-password=false`,
  );
  const token = gitea(`admin user generate-access-token --username ${OWNER} --scopes all --raw`);
  const origin = `http://127.0.0.1:${port}`;
  await answering(origin, spawn(program, ["web", "--config", config], { ...options, stdio: "ignore" }));
  return { origin, token };
}
