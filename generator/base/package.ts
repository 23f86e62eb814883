import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

// A package can name itself, so this holds both in the source and in the bundle.
const root = new URL(".", pathToFileURL(createRequire(import.meta.url).resolve("mcp-gen/package.json")));
const manifest = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

export const VERSION: string = manifest.version;
export const NODE_VERSIONS: string = manifest.engines.node;

export const TEMPLATES: string = fileURLToPath(new URL("templates/", root));
/** What every server has in common, as scripts/build.js leaves it: src/runtime/, dist/, build.js and versions.json. */
export const BUILT_SERVER: string = fileURLToPath(new URL("dist/server/", root));
export const SANDBOX: URL = new URL("dist/server/dist/sandbox.js", root);
/** The tokenizer's table, as JSON. */
export const TOKEN_TABLE: URL = new URL("dist/o200k_base.json", root);
export const ANNOTATION_SCHEMA: string = fileURLToPath(new URL("mcp.schema.json", root));
