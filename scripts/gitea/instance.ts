import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, chownSync, cpSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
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
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
`;

/** A Gitea's folder, and its first user's token. */
export interface GiteaData {
  home: string;
  token: string;
}

export interface Gitea extends GiteaData {
  origin: string;
  stop(): Promise<void>;
}

/**
 * A Gitea on loopback: `gitea` on the PATH, or the program that GITEA_BIN names.
 * It is fresh, with one user, or begins with a copy of a stopped one's data.
 */
export async function startGitea(copyOf?: GiteaData): Promise<Gitea> {
  const program = process.env.GITEA_BIN ?? "gitea";
  const port = await freePort();
  const home = mkdtempSync(join(scratch, "gitea-"));
  const config = join(home, "app.ini");
  if (copyOf) cpSync(copyOf.home, home, { recursive: true });
  writeFileSync(config, settings(port));
  // Gitea is not to be run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) {
    chmodSync(scratch, 0o711);
    for (const path of ["", ...readdirSync(home, { recursive: true, encoding: "utf8" })])
      chownSync(join(home, path), NOBODY, NOBODY);
  }
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, GITEA_WORK_DIR: home } };

  function gitea(command: string): string {
    const args = [...command.split(" "), "--config", config];
    const { error, status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
    assert.ok(!error, "No gitea on the PATH. Install it, or set GITEA_BIN.");
    assert.equal(status, 0, stdout + stderr);
    return stdout.trim();
  }

  function firstToken(): string {
    gitea("migrate");
    gitea(
      `admin user create --username ${OWNER} --email ${OWNER}@example.com --random-password --admin --must-change-password=false`,
    );
    return gitea(`admin user generate-access-token --username ${OWNER} --scopes all --raw`);
  }

  const token = copyOf?.token ?? firstToken();
  const origin = `http://127.0.0.1:${port}`;
  const child = spawn(program, ["web", "--config", config], { ...options, stdio: "ignore" });
  const ended = once(child, "exit");
  await answering(origin, child);
  async function stop(): Promise<void> {
    child.kill("SIGKILL");
    await ended;
  }
  return { origin, token, home, stop };
}
