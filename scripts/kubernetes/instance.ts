import assert from "node:assert/strict";
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Agent, fetch, type Response } from "undici";
import { answering, endWithScript, freePort, scratch } from "../scratch.ts";

export interface Cluster {
  origin: string;
  token: string;
  /** The file of the server's private authority. */
  authority: string;
  /** A GET that bypasses the generated server. */
  ask(path: string): Promise<Response>;
}

function start(name: string, flags: Record<string, string | number>): ChildProcess {
  const program = join(process.env.KUBERNETES_BIN ?? "", name);
  assert.ok(!spawnSync(program, ["--version"]).error, `No ${name} on the PATH. Install it, or set KUBERNETES_BIN.`);
  const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
  return spawn(program, args, { cwd: scratch, env: { PATH: process.env.PATH }, stdio: "ignore" });
}

async function startEtcd(): Promise<string> {
  const [clients, peers] = [`http://127.0.0.1:${await freePort()}`, `http://127.0.0.1:${await freePort()}`];
  const child = start("etcd", {
    "data-dir": join(scratch, "etcd"),
    "listen-client-urls": clients,
    "advertise-client-urls": clients,
    "listen-peer-urls": peers,
    "initial-advertise-peer-urls": peers,
    "initial-cluster": `default=${peers}`,
  });
  await answering(`${clients}/health`, child);
  return clients;
}

/** A kube-apiserver and its etcd on loopback, from the PATH or from the folder that KUBERNETES_BIN names. */
export async function startCluster(): Promise<Cluster> {
  const [token, port] = [randomUUID(), await freePort()];
  const [tokens, key] = [join(scratch, "tokens.csv"), join(scratch, "accounts.key")];
  writeFileSync(tokens, `${token},gardener,1,system:masters\n`);
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(key, privateKey.export({ type: "pkcs1", format: "pem" }));
  const origin = `https://127.0.0.1:${port}`;
  const child = start("kube-apiserver", {
    "etcd-servers": await startEtcd(),
    "bind-address": "127.0.0.1",
    "advertise-address": "127.0.0.1",
    "secure-port": port,
    "cert-dir": scratch,
    "token-auth-file": tokens,
    "anonymous-auth": "false",
    "authorization-mode": "RBAC",
    // With some versions of etcd the cache never catches up, and a watch then fails.
    "watch-cache": "false",
    "endpoint-reconciler-type": "none",
    "service-cluster-ip-range": "10.0.0.0/24",
    "service-account-issuer": origin,
    "service-account-key-file": key,
    "service-account-signing-key-file": key,
  });
  endWithScript(child);

  const authority = join(scratch, "apiserver.crt");
  function ask(path: string): Promise<Response> {
    const dispatcher = new Agent({ connect: { ca: readFileSync(authority) } });
    return fetch(origin + path, { dispatcher, headers: { authorization: `Bearer ${token}` } });
  }
  const answers = async (path: string): Promise<boolean> => !!(await ask(path).catch(() => undefined))?.ok;
  while (!(existsSync(authority) && (await answers("/readyz")) && (await answers("/api/v1/namespaces/default")))) {
    assert.equal(child.exitCode, null, "kube-apiserver has ended.");
    await setTimeout(300);
  }
  return { origin, token, authority, ask };
}
