import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { snakeCase } from "../../templates/model/words.ts";
import type { Project } from "../annotations/project.ts";
import type { AnnotationFile } from "../annotations/read.ts";
import type { Options } from "../base/options.ts";
import { problem } from "../base/problem.ts";
import type { Api } from "../openapi/api.ts";
import { isWeb } from "../openapi/document/location.ts";
import { readApi } from "../openapi/read.ts";
import { shortName } from "../plan/naming/server-name.ts";

export const isAnnotationFile = (source: string): boolean => !isWeb(source) && /\.mcp\.ya?ml$/i.test(source);
const NO_ANNOTATIONS: AnnotationFile = { annotations: {}, locate: () => "" };

export async function loadProject(options: Options): Promise<Project> {
  const found = options.annotations ?? annotationFileFor(options.spec);
  const annotationFile = found ? resolve(found) : undefined;
  // Imported here, so that a run without annotations does not pay for their schema and parser.
  const file = annotationFile
    ? await (await import("../annotations/read.ts")).readAnnotations(annotationFile)
    : NO_ANNOTATIONS;
  const { annotations } = file;
  const spec = isAnnotationFile(options.spec) ? documentOf(options.spec, file) : absolute(".", options.spec);
  const { api, warnings } = await readApi(spec, { allowRefs: options.allowRefs, validate: options.validate });
  const listed = (globs?: string | string[]): string[] | undefined =>
    globs === undefined ? undefined : [globs].flat();
  return {
    ...file,
    name: nameOf(options, file, spec, api),
    spec,
    api: annotations.base_url ? { ...api, baseUrl: annotations.base_url.replace(/\/+$/, "") } : api,
    annotationFile,
    options: {
      budget: options.budget ?? annotations.budget,
      maxTools: options.maxTools ?? annotations.max_tools ?? 12,
      layout: options.layout ?? annotations.layout,
      include: options.include ?? listed(annotations.include),
      exclude: options.exclude ?? listed(annotations.exclude),
      auth: options.auth,
    },
    impliedLayout: impliedLayout(options, file),
    warnings,
  };
}

function impliedLayout({ maxTools }: Options, { annotations }: AnnotationFile): Project["impliedLayout"] {
  if (maxTools ?? annotations.max_tools) return { layout: "domain", reason: "the number of tools is given" };
  if (annotations.tools) return { layout: "domain", reason: "the annotation file names tools" };
  return annotations.programs === false ? { layout: "domain", reason: "programs are turned off" } : undefined;
}

const absolute = (folder: string, source: string): string => (isWeb(source) ? source : resolve(folder, source));

/** What a document's path and that of its annotation file have in common. */
export const stemOf = (spec: string): string => spec.replace(/(\.openapi)?\.\w+$/i, "");

function annotationFileFor(spec: string): string | undefined {
  if (isAnnotationFile(spec)) return spec;
  const stem = stemOf(spec);
  return isWeb(spec) ? undefined : [`${stem}.mcp.yaml`, `${stem}.mcp.yml`].find(existsSync);
}

function documentOf(file: string, { annotations, locate }: AnnotationFile): string {
  if (annotations.spec) return absolute(dirname(file), annotations.spec.replaceAll("\\", "/"));
  const stem = file.replace(/\.mcp\.ya?ml$/i, "");
  const beside = ["yaml", "yml", "json"].map((extension) => `${stem}.openapi.${extension}`).find(existsSync);
  if (beside) return resolve(beside);
  throw problem(
    "annotation",
    `Name the document with "spec:", or put ${basename(stem)}.openapi.yaml beside this file.`,
    locate([]),
  );
}

// With "_manage_", this leaves a domain at least eight of a tool name's 40 characters.
const isName = (name: string): boolean => /^[A-Za-z][\w -]*$/.test(name) && snakeCase(name).length <= 24;

function nameOf(options: Options, { annotations, locate }: AnnotationFile, spec: string, api: Api): string {
  const given = options.name ?? annotations.name;
  if (given !== undefined) {
    if (isName(given)) return given;
    const rule = "A name starts with a letter and has at most 24 letters, digits, - and _.";
    throw problem(
      "name",
      `${JSON.stringify(given)} cannot name a server. ${rule}`,
      options.name === given ? "--name" : locate(["name"]),
    );
  }
  const [, stem] = /^(.+)\.openapi\.\w+$/i.exec(basename(spec.replace(/[?#].*/, ""))) ?? [];
  return stem && isName(stem) ? stem : shortName(stem ?? api.title);
}
