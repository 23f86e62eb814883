// An MCP bundle: a zip file with a manifest and a built server, which a desktop client installs and runs by itself.
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { zipSync } from "fflate";
import { variableName } from "../../templates/model/environment.ts";
import type { PlanIndex } from "../../templates/model/plan/plan.ts";
import { put, tryHooks } from "../../templates/server/build.ts";
import { BUILT_SERVER, NODE_VERSIONS } from "../base/package.ts";
import { problem } from "../base/problem.ts";
import { filesUnder, PENDING, withLf } from "../lock/folder.ts";
import { ownedHashes } from "../lock/read.ts";
import { hooksCode, refuseHooks } from "./dist.ts";
import { settingsOf } from "./render/settings.ts";
import { plainLine } from "./render/template.ts";

type Identity = Record<"name" | "version" | "description" | "license", string>;

const ENTRY = "dist/server.js";

/** What the client's form asks for, beside the credentials and base URLs. */
const FIELDS = {
  TOKEN_URL: { type: "string" },
  MODE: { type: "string" },
  READ_ONLY: { type: "boolean", default: false, description: "Hide and refuse every write" },
  UPLOAD_DIR: { type: "directory" },
  DOWNLOAD_DIR: { type: "directory" },
};

function manifestOf(index: PlanIndex, identity: Identity): object {
  const fields = new Map(Object.entries(FIELDS).map(([name, field]) => [variableName(index.name, name), field]));
  const asked = settingsOf(index).filter(({ variable, secret, baseUrl }) => secret || baseUrl || fields.has(variable));
  const keyOf = (variable: string): string => variable.slice(index.name.length + 1).toLowerCase();
  // Each has a default, since a client passes on the placeholder of a field that has none.
  const form = asked.map(({ variable, description, secret = false }) => {
    const field = { type: "string", title: variable, description, required: false, default: "", sensitive: secret };
    return [keyOf(variable), { ...field, ...(!secret && fields.get(variable)) }];
  });
  const env = Object.fromEntries(asked.map(({ variable }) => [variable, `\${user_config.${keyOf(variable)}}`]));
  return {
    manifest_version: "0.3",
    ...identity,
    // A client names a folder after it, so a package's scope becomes a part of the name.
    name: identity.name.replace(/^@/, "").replace("/", "-"),
    display_name: plainLine(index.title, 100),
    author: { name: "mcp-gen" },
    server: {
      type: "node",
      entry_point: ENTRY,
      mcp_config: { command: "node", args: [`\${__dirname}/${ENTRY}`], env },
    },
    tools_generated: true,
    compatibility: { runtimes: { node: NODE_VERSIONS } },
    user_config: Object.fromEntries(form),
  };
}

/** The plan must suit the runtime that is packed with it. */
function refuseOutdated(folder: string): void {
  const [ours, theirs] = [BUILT_SERVER, folder].map((each) => join(each, "src/runtime/server.cjs")) as [string, string];
  const isSame = existsSync(theirs) && withLf(readFileSync(theirs, "utf8")) === readFileSync(ours, "utf8");
  if (!isSame || existsSync(join(folder, PENDING)))
    throw problem("outdated", "is unfinished, edited or from another version of mcp-gen. Run mcp-gen from.", folder);
}

/** Built from their source and tried where nothing else of the folder is, as they will run. */
async function portableHooks(folder: string): Promise<string> {
  const code = await hooksCode(folder);
  const elsewhere = mkdtempSync(join(tmpdir(), "mcp-gen-"));
  try {
    put(join(elsewhere, "dist/hooks.cjs"), code);
    tryHooks(elsewhere);
    return code;
  } finally {
    rmSync(elsewhere, { recursive: true });
  }
}

/** Of the folder it takes only the plan that the lock lists and the hooks, so no `.env` or token can get in. */
export async function bundleOf(folder: string, index: PlanIndex): Promise<Uint8Array> {
  refuseOutdated(folder);
  const { name, version, description, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const json = (value: object): Buffer => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
  const copies = (from: string, paths: string[]): Record<string, Buffer> =>
    Object.fromEntries(paths.map((path) => [path, readFileSync(join(from, path))]));
  const plan = [...(ownedHashes(folder)?.keys() ?? [])].filter((path) => path.startsWith("plan/"));
  // Bytecode suits one version of Node, and a client brings its own.
  const runtime = filesUnder(BUILT_SERVER).filter((path) => /^dist\/[^/]+\.js$/.test(path));
  const files = {
    "manifest.json": json(manifestOf(index, { name, version, description, license })),
    "package.json": json({ name, version, type: "module" }),
    ...copies(folder, plan),
    ...copies(BUILT_SERVER, runtime),
    "dist/hooks.cjs": Buffer.from(await portableHooks(folder).catch(refuseHooks(folder))),
  };
  // With a fixed date, the same server gives the same bytes.
  return zipSync(files, { mtime: new Date(2000, 0) });
}
