import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";

// A package can name itself, so this holds both in the source and in the bundle.
const root = new URL(".", pathToFileURL(createRequire(import.meta.url).resolve("mcp-gen/package.json")));
const manifest = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

export const VERSION: string = manifest.version;
export const NODE_VERSIONS: string = manifest.engines.node;

/** The version range of every package that mcp-gen depends on, in use or in development. */
export const DEPENDENCIES: Record<string, string> = { ...manifest.devDependencies, ...manifest.dependencies };

export const TEMPLATES: string = fileURLToPath(new URL("templates/", root));
export const SANDBOX: URL = new URL("dist/sandbox.js", root);
export const ANNOTATION_SCHEMA: string = fileURLToPath(new URL("mcp.schema.json", root));
