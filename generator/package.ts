import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

// This file and the bundle in dist/ both lie one level under the package's root.
const root = new URL("../", import.meta.url);
const manifest = JSON.parse(readFileSync(new URL("package.json", root), "utf8"));

export const VERSION: string = manifest.version;
export const NODE_VERSIONS: string = manifest.engines.node;

/** The version range of every package that mcp-gen depends on, in use or in development. */
export const DEPENDENCIES: Record<string, string> = { ...manifest.devDependencies, ...manifest.dependencies };

export const TEMPLATES: string = fileURLToPath(new URL("templates/", root));
export const SANDBOX: URL = new URL("dist/sandbox.js", root);
export const ANNOTATION_SCHEMA: string = fileURLToPath(new URL("mcp.schema.json", root));
