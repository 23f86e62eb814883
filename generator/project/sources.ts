import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { snakeCase } from "../../templates/model/words.ts";
import type { Sources } from "../annotations/project.ts";
import type { AnnotationFile } from "../annotations/read.ts";
import type { Options } from "../base/options.ts";
import { problem } from "../base/problem.ts";
import { isWeb } from "../openapi/document/location.ts";
import { shortName } from "../plan/naming/server-name.ts";

export const isAnnotationFile = (source: string): boolean => !isWeb(source) && /\.mcp\.ya?ml$/i.test(source);
const NO_ANNOTATIONS: AnnotationFile = { annotations: {}, locate: () => "" };

/** Finds the files that a server is made from. Of them, it reads only the annotation file. */
export async function findSources(options: Options): Promise<Sources> {
  const given = [options.spec].flat();
  const [first] = given;
  if (first === undefined) throw problem("usage", "Name at least one document.");
  const misplaced = given.length > 1 && given.find(isAnnotationFile);
  if (misplaced)
    throw problem("usage", 'An annotation file stands alone, and lists its documents under "spec:".', misplaced);
  const found = options.annotations ?? annotationFileFor(first);
  const annotationFile = found ? resolve(found) : undefined;
  // Imported here, so that a run without annotations does not pay for their schema and parser.
  const file = annotationFile
    ? await (await import("../annotations/read.ts")).readAnnotations(annotationFile)
    : NO_ANNOTATIONS;
  const specs = isAnnotationFile(first) ? documentsOf(first, file) : given.map(absolute);
  const overlays = options.overlays?.map(absolute) ?? namedIn(annotationFile ?? ".", file.annotations.overlays);
  return { ...file, annotationFile, specs, overlays, name: nameOf(options, file, specs) };
}

const absolute = (source: string): string => (isWeb(source) ? source : resolve(source));

/** The paths in an annotation file are relative to it, and may have been written on Windows. */
const namedIn = (file: string, named: string | string[] = []): string[] =>
  [named].flat().map((source) => (isWeb(source) ? source : resolve(dirname(file), source.replaceAll("\\", "/"))));

/** What a document's path and that of its annotation file have in common. */
export const stemOf = (spec: string): string => spec.replace(/(\.openapi)?\.\w+$/i, "");

function annotationFileFor(spec: string): string | undefined {
  if (isAnnotationFile(spec)) return spec;
  const stem = stemOf(spec);
  return isWeb(spec) ? undefined : [`${stem}.mcp.yaml`, `${stem}.mcp.yml`].find(existsSync);
}

function documentsOf(file: string, { annotations, locate }: AnnotationFile): string[] {
  if (annotations.spec) return namedIn(file, annotations.spec);
  const stem = file.replace(/\.mcp\.ya?ml$/i, "");
  const beside = ["yaml", "yml", "json"].map((extension) => `${stem}.openapi.${extension}`).find(existsSync);
  if (beside) return [resolve(beside)];
  throw problem(
    "annotation",
    `Name the document with "spec:", or put ${basename(stem)}.openapi.yaml beside this file.`,
    locate([]),
  );
}

// With "_manage_", this leaves a domain at least eight of a tool name's 40 characters.
const isName = (name: string): boolean => /^[A-Za-z][\w -]*$/.test(name) && snakeCase(name).length <= 24;

function nameOf(options: Options, { annotations, locate }: AnnotationFile, [spec = ""]: string[]): string | undefined {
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
  return stem === undefined || isName(stem) ? stem : shortName(stem);
}
