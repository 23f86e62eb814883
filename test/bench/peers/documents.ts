import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { startGitea } from "../../../scripts/gitea/instance.ts";
import { scratch } from "../../../scripts/scratch.ts";
import { inProject } from "../page.ts";
import { inPeers } from "./workshop.ts";

export interface Document {
  name: string;
  title: string;
  spec: string;
}

/** A copy, so that no annotation file lies beside it: every tool gets the same input. */
function copied(name: string, title: string, source: string): Document {
  const spec = join(scratch, `${name}${extname(source)}`);
  copyFileSync(source, spec);
  return { name, title, spec };
}

async function giteaDocument(): Promise<string | undefined> {
  if (spawnSync(process.env.GITEA_BIN ?? "gitea", ["--version"]).status !== 0) return undefined;
  const { origin } = await startGitea();
  const file = join(scratch, "served.json");
  writeFileSync(file, await (await fetch(`${origin}/swagger.v1.json`)).text());
  return file;
}

/** The small, middle and large documents. Gitea's is left out when there is no way to get it. */
export async function findDocuments(given: { devto?: string; gitea?: string }): Promise<Document[]> {
  const gitea = given.gitea ?? (await giteaDocument());
  return [
    copied("devto", "DEV.to", given.devto ?? inProject("specs/devto.openapi.yaml")),
    ...(gitea ? [copied("gitea", "Gitea", gitea)] : []),
    copied("github", "GitHub", inPeers("@octokit/openapi/generated/api.github.com.json")),
  ];
}

/** A JSON document with every path and every component `times` over, each copy referring to its own components. */
export function multiplied({ name, title, spec }: Document, times: number): Document {
  const { paths, components, ...rest } = JSON.parse(readFileSync(spec, "utf8"));
  const whole = { ...rest, paths: {}, components: {} };
  for (let copy = 0; copy < times; copy++) {
    const text = JSON.stringify({ paths, components }).replace(
      /("\$ref":"#\/components\/\w+\/|"operationId":")/g,
      `$1part${copy}-`,
    );
    const part = JSON.parse(text);
    for (const [path, item] of Object.entries(part.paths)) whole.paths[`/part${copy}${path}`] = item;
    for (const [kind, members] of Object.entries(part.components)) {
      whole.components[kind] ??= {};
      for (const [key, member] of Object.entries(members)) whole.components[kind][`part${copy}-${key}`] = member;
    }
  }
  const file = join(scratch, `${name}-${times}.json`);
  writeFileSync(file, JSON.stringify(whole));
  return { name, title, spec: file };
}
