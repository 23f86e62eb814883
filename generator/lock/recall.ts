import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Project } from "../annotations/project.ts";
import type { Options } from "../base/options.ts";
import { loadProject } from "../project/project.ts";
import { relativePath } from "./folder.ts";
import type { Lock, LockedOptions } from "./format.ts";
import { readLock } from "./read.ts";

/** Each recorded option, with its key in the annotation file. `allowRefs` is a permission, so no file can grant it. */
const KEYS = {
  name: "name",
  budget: "budget",
  maxTools: "max_tools",
  layout: "layout",
  include: "include",
  exclude: "exclude",
  auth: "auth",
} as const satisfies Record<keyof LockedOptions, string>;

export interface Recalled {
  project: Project;
  /** Absolute. */
  out: string;
  lock?: Lock;
  /** The lock's text. */
  basis?: string;
  /** What the next lock says of where the server came from. */
  provenance: Pick<Lock, "spec" | "annotations" | "options" | "overrode" | "maxTools">;
}

/** A file's path from `out`, or a URL without credentials or query: what may be written down of a source. */
export function portableSource(out: string, source: string): string {
  if (isAbsolute(source)) return relativePath(out, source);
  const { origin, pathname } = new URL(source);
  return origin + pathname;
}

/** The lock's annotation file, unless this run names one, or has a new document with one of its own beside it. */
function recallAnnotations(given: Options, project: Project, out: string, lock: Lock): string | undefined {
  const found = project.annotationFile;
  const file = lock.annotations && resolve(out, lock.annotations);
  if (!file || file === found || given.annotations !== undefined || found === resolve(given.spec) || !existsSync(file))
    return undefined;
  return !found || lock.spec === portableSource(out, project.spec) ? file : undefined;
}

/** A recorded option holds until the command line says otherwise, or the annotation file's key for it is edited. */
function recallOptions(given: Options, project: Project, lock?: Lock): Pick<Lock, "options" | "overrode"> {
  const options: Record<string, unknown> = {};
  const overrode: Record<string, unknown> = {};
  for (const option of Object.keys(KEYS) as (keyof LockedOptions)[]) {
    const annotated = project.annotations[KEYS[option]];
    const recorded = isDeepStrictEqual(annotated, lock?.overrode[option]) ? lock?.options[option] : undefined;
    // A name that came from the title is recorded too, so that a new title renames no tool.
    const value = given[option] ?? recorded ?? (option === "name" ? project.name : undefined);
    if (value === undefined || isDeepStrictEqual(value, annotated)) continue;
    options[option] = value;
    overrode[option] = annotated;
  }
  return { options, overrode };
}

/** A server that exists keeps its tools, unless the user asks anew for a number of tools or for no programs. */
function pinnedLayout(lock: Lock | undefined, { options, annotations }: Project): Project["impliedLayout"] {
  if (!lock) return undefined;
  const isCode = Object.values(lock.actions).every(({ tool }) => tool.endsWith("_run") && !tool.includes("_manage_"));
  if (isCode && (options.maxTools !== lock.maxTools || annotations.programs === false)) return undefined;
  return { layout: isCode ? "code" : "domain", reason: "the lock keeps it" };
}

/** The project as the lock in its folder would have it. */
export async function recallProject(given: Options & { out?: string }): Promise<Recalled> {
  let project = await loadProject(given);
  const out = resolve(given.out ?? `generated/${project.name}`);
  const { lock, text: basis } = readLock(out) ?? {};
  const annotations = lock && recallAnnotations(given, project, out, lock);
  if (annotations) project = await loadProject({ ...given, annotations });
  const { options, overrode } = recallOptions(given, project, lock);
  const { name = project.name, ...planOptions } = options;
  const impliedLayout = pinnedLayout(lock, project) ?? project.impliedLayout;
  project = { ...project, name, impliedLayout, options: { ...project.options, ...planOptions } };
  const provenance = {
    spec: portableSource(out, project.spec),
    annotations: project.annotationFile && portableSource(out, project.annotationFile),
    options,
    overrode,
    maxTools: project.options.maxTools,
  };
  return { project, out, basis, lock, provenance };
}
