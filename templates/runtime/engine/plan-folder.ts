import { readFileSync } from "node:fs";
import { own, parseJson } from "../../model/json.ts";
import type { Plan, PlanSource } from "../../model/plan/plan.ts";

/** Reads `index.json` now, and `tools/DOMAIN.json`, `routes.json`, `schemas.json` and `mock.json` on first use. */
export function planInFolder(folder: URL): PlanSource {
  const files = new Map<string, unknown>();
  function read<T>(file: string): T {
    if (!files.has(file)) files.set(file, parseJson(readFileSync(new URL(file, folder), "utf8")));
    return files.get(file) as T;
  }
  return {
    index: read("index.json"),
    actions: (domain) => read(`tools/${domain}.json`),
    routes: () => read("routes.json"),
    schema: (name) => own(read<Plan["schemas"]>("schemas.json"), name),
    mock: () => read("mock.json"),
  };
}
