// The entry point of a generated server. Once built, it lies in dist/, beside the hooks and the sandbox.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { planInFolder } from "../runtime/engine/plan-folder.ts";
import { runServer } from "../runtime/start.ts";

// A regeneration keeps a whole plan here while it replaces the files of plan/ one by one.
const pending = new URL("../.mcp-gen/pending/plan/", import.meta.url);

runServer({
  plan: planInFolder(existsSync(pending) ? pending : new URL("../plan/", import.meta.url)),
  sandbox: new URL("sandbox.js", import.meta.url),
  hooks: async () => createRequire(import.meta.url)("./hooks.cjs").hooks,
});
