import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Plan, routesOf } from "../../../templates/model/plan/plan.ts";
import type { PackageAnnotation } from "../../annotations/package.ts";
import { BUILT_SERVER } from "../../base/package.ts";
import { type Files, filesUnder, HOOKS, WORK } from "../../lock/folder.ts";
import type { Figures } from "../../measure/figures.ts";
import { renderDomainPages } from "./domain-pages.ts";
import { packageManifest, registryManifest, TSCONFIG } from "./manifests.ts";
import { renderReadme } from "./readme.ts";
import { serialise } from "./serialise.ts";
import { settingsOf } from "./settings.ts";
import { fill } from "./template.ts";

/** Every file of a server but its lock. `mocks` are the results that its pages show. */
export function renderFiles(
  plan: Plan,
  figures: Figures,
  mocks: Map<string, string>,
  given: PackageAnnotation = {},
): Files {
  const { index } = plan;
  const built = (path: string): string => readFileSync(join(BUILT_SERVER, path), "utf8");
  const runtime = filesUnder(join(BUILT_SERVER, "src")).map((path) => [`src/${path}`, built(`src/${path}`)] as const);
  const manifest = packageManifest(index, given, JSON.parse(built("versions.json")));
  return new Map([
    [".env.example", fill("env.example", { settings: settingsOf(index) })],
    [".gitattributes", fill("gitattributes")],
    [".gitignore", fill("gitignore", { work: WORK })],
    ["Dockerfile", fill("Dockerfile")],
    ["README.md", renderReadme(plan, figures, given)],
    ["build.js", fill("build.js", { script: built("build.js") })],
    // Laid out as npm does it, so that npm saving the file is no edit.
    ["package.json", `${JSON.stringify(manifest, null, 2)}\n`],
    ["server.json", serialise(registryManifest(index, given))],
    ["tsconfig.json", serialise(TSCONFIG)],
    ["plan/index.json", serialise(index)],
    ["plan/mock.json", serialise(plan.mock)],
    ["plan/routes.json", serialise(routesOf(plan))],
    ["plan/schemas.json", serialise(plan.schemas)],
    ...Object.entries(plan.actions).map(
      ([domain, actions]) => [`plan/tools/${domain}.json`, serialise(actions)] as const,
    ),
    [HOOKS, fill("hooks.ts")],
    ...renderDomainPages(plan, mocks),
    ...runtime,
  ]);
}
