import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Installed packages, kept between runs. */
export const WORKSHOP = join(tmpdir(), `mcp-gen-peers-${process.getuid?.() ?? "user"}`);

export const PEERS = {
  "openapi-mcp-generator": "4.0.1",
  "@ivotoby/openapi-mcp-server": "1.16.1",
  "@octokit/openapi": "24.0.0",
};

export const inPeers = (path: string): string => join(WORKSHOP, "peers", "node_modules", path);

/** Runs a program to its end, and gives the milliseconds that it took. */
export function run(program: string, args: string[], cwd = WORKSHOP): number {
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 28 });
  if (status !== 0)
    throw new Error(`${program} ${args.join(" ")} failed: ${error ?? `${stdout}${stderr}`.slice(0, 600)}`);
  return performance.now() - started;
}

/** A folder of the workshop that holds these packages, and its node_modules. They are installed only when they change. */
export function install(name: string, dependencies: Record<string, string>): string {
  const folder = join(WORKSHOP, name);
  const [manifest, receipt] = [JSON.stringify({ private: true, dependencies }), join(folder, "installed.json")];
  if (!existsSync(receipt) || readFileSync(receipt, "utf8") !== manifest) {
    console.error(`Installing into ${folder}`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(join(folder, "package.json"), manifest);
    run("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts"], folder);
    writeFileSync(receipt, manifest);
  }
  return join(folder, "node_modules");
}
