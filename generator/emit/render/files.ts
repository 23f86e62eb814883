import { variableName } from "../../../templates/model/environment.ts";
import type { Plan } from "../../../templates/model/plan/plan.ts";
import type { PackageAnnotation } from "../../annotations/package.ts";
import { TEMPLATES } from "../../base/package.ts";
import { type Files, filesUnder, HOOKS, PENDING, WORK } from "../../lock/folder.ts";
import type { Figures } from "../../measure/figures.ts";
import { packageManifest, registryManifest, TSCONFIG } from "./manifests.ts";
import { renderReadme } from "./readme.ts";
import { serialise } from "./serialise.ts";
import { settingsOf } from "./settings.ts";
import { fill, readTemplate } from "./template.ts";

/** Every file of a server but its lock. */
export function renderFiles(plan: Plan, figures: Figures, given: PackageAnnotation = {}): Files {
  const { index } = plan;
  const runtime: Files = new Map(
    filesUnder(TEMPLATES)
      .filter((path) => path.endsWith(".ts"))
      .map((path) => [`src/${path}`, readTemplate(path)]),
  );
  return new Map([
    [".dockerignore", fill("dockerignore")],
    [".env.example", fill("env.example", { settings: settingsOf(index) })],
    [".gitattributes", fill("gitattributes")],
    [".gitignore", fill("gitignore", { work: WORK })],
    ["Dockerfile", fill("Dockerfile")],
    ["README.md", renderReadme(plan, figures)],
    ["build.js", fill("build.js", { mode: variableName(index.name, "mode") })],
    // Laid out as npm does it, so that npm saving the file is no edit.
    ["package.json", `${JSON.stringify(packageManifest(index, given, [...runtime.values()]), null, 2)}\n`],
    ["server.json", serialise(registryManifest(index, given))],
    ["tsconfig.json", serialise(TSCONFIG)],
    ["plan/index.json", serialise(index)],
    ["plan/mock.json", serialise(plan.mock)],
    ["plan/schemas.json", serialise(plan.schemas)],
    ...Object.entries(plan.actions).map(
      ([domain, actions]) => [`plan/tools/${domain}.json`, serialise(actions)] as const,
    ),
    [HOOKS, fill("hooks.ts")],
    ["src/launch.ts", fill("launch.ts")],
    ["src/server.ts", fill("server.ts", { pending: PENDING })],
    ...runtime,
  ]);
}
