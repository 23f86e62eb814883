// Installs mcp-gen outside the checkout, from its tarball and from its git URL, and uses it as a newcomer would.
// Both hold what is committed. It needs the npm registry, so it is no part of `npm test`.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./scratch.ts";

const checkout = new URL("..", import.meta.url).href.replace(/\/$/, "");
const env = { ...process.env, npm_config_audit: "false", npm_config_fund: "false", DEVTO_MODE: "mock" };

// Through a shell, since on Windows npm and npx are scripts.
const run = (cwd: string, command: string): string =>
  execSync(command, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

const CONSUMER = `import { check, type Generation } from "mcp-gen";
const generation: Generation = await check({ spec: "node_modules/mcp-gen/specs/devto.openapi.yaml" });
// @ts-expect-error A count is a number, so the declarations have been found.
const wrong: string = generation.tokens.after;
console.log(generation.fresh);
`;

function tryInstall(label: string, source: string, clone: string): void {
  const folder = join(scratch, `${label} user`);
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), '{"private": true, "type": "module"}');
  run(folder, `npm install "${source}"`);

  const generation = JSON.parse(run(folder, "npx mcp-gen from node_modules/mcp-gen/specs/devto.openapi.yaml --json"));
  assert.ok(generation.tokens.after < generation.tokens.before);

  writeFileSync(join(folder, "consumer.ts"), CONSUMER);
  run(folder, `node "${join(clone, "node_modules/typescript/bin/tsc")}" --strict --module nodenext consumer.ts`);
  assert.equal(run(folder, "node consumer.js").trim(), "true");

  const call = (): string => run(folder, "npx mcp-gen call generated/devto devto_manage_articles action=list_mine");
  assert.match(call(), /^id\|title/m);
  rmSync(join(folder, "generated", "devto", "dist"), { recursive: true });
  run(join(folder, "generated", "devto"), "npm install");
  assert.match(call(), /^id\|title/m);
  assert.match(run(folder, 'npx mcp-gen call generated/devto devto_run "code=return 6 * 7"'), /^42$/m);
  assert.match(run(folder, "npx mcp-gen pack generated/devto"), /Wrote devto\.mcpb/);
  console.log(`ok: ${label}`);
}

const clone = join(scratch, "clone");
run(scratch, `git clone --quiet "${checkout}" clone`);
run(clone, "npm install");
assert.match(run(clone, "npx mcp-gen"), /flipkart_manage_shipments/);
console.log("ok: fresh clone");

const [packed] = JSON.parse(run(clone, "npm pack --json"));
const needed = /^(dist\/|templates\/|specs\/|docs\/|mcp\.schema\.json$|package\.json$|[A-Z]+\.md$|LICENSE$)/;
assert.deepEqual(
  packed.files.filter(({ path }: { path: string }) => !needed.test(path)),
  [],
);

tryInstall("tarball", join(clone, packed.filename), clone);
tryInstall("git", `git+${checkout}`, clone);
