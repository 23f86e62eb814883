import { existsSync } from "node:fs";
import { basename, isAbsolute, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Project, Sources } from "../annotations/project.ts";
import type { Options } from "../base/options.ts";
import { shortName } from "../plan/naming/server-name.ts";
import { loadProject } from "../project/project.ts";
import { findSources } from "../project/sources.ts";
import { relativePath, serversUnder } from "./folder.ts";
import type { Lock, LockedOptions } from "./format.ts";
import { lockText, readLock } from "./read.ts";

/** Each recorded option, with its key in the annotation file. `allowRefs` and `headers` are never recorded. */
const KEYS = {
  name: "name",
  budget: "budget",
  maxTools: "max_tools",
  layout: "layout",
  include: "include",
  exclude: "exclude",
  auth: "auth",
  overlays: "overlays",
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
function portableSource(out: string, source: string): string {
  if (isAbsolute(source)) return relativePath(out, source);
  const { origin, pathname } = new URL(source);
  return origin + pathname;
}

/** One source alone, and several as a list. */
export const oneOrList = (sources: string[]): string | string[] => (sources.length === 1 ? String(sources) : sources);

const lockedSpec = (out: string, specs: string[]): Lock["spec"] =>
  oneOrList(specs.map((spec) => portableSource(out, spec)));

/** Whether the server in `out` was made from these documents. */
export const isMadeFrom = (out: string, specs: string[]): boolean =>
  isDeepStrictEqual(readLock(out)?.lock.spec, lockedSpec(out, specs));

/** The lock's annotation file, unless this run names one, or has a new document with one of its own beside it. */
function recallAnnotations(given: Options, sources: Sources, out: string, lock: Lock): string | undefined {
  const found = sources.annotationFile;
  const file = lock.annotations && resolve(out, lock.annotations);
  if (
    !file ||
    file === found ||
    given.annotations !== undefined ||
    found === resolve(String(given.spec)) ||
    !existsSync(file)
  )
    return undefined;
  return !found || isMadeFrom(out, sources.specs) ? file : undefined;
}

/** A recorded option holds until the command line says otherwise, or the annotation file's key for it is edited. */
function recallOptions(given: Options, sources: Sources, lock?: Lock): Pick<Lock, "options" | "overrode"> {
  const options: Record<string, unknown> = {};
  const overrode: Record<string, unknown> = {};
  for (const option of Object.keys(KEYS) as (keyof LockedOptions)[]) {
    const annotated = sources.annotations[KEYS[option]];
    const recorded = isDeepStrictEqual(annotated, lock?.overrode[option]) ? lock?.options[option] : undefined;
    // A name that came from the title is recorded too, so that a new title renames no tool.
    const value = given[option] ?? recorded ?? (option === "name" ? sources.name : undefined);
    // Equal overlay paths begin in different folders.
    if (value === undefined || (option !== "overlays" && isDeepStrictEqual(value, annotated))) continue;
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

/** `loaded` is the project as it is without a lock. It spares reading the documents again. */
async function recallFrom(out: string, given: Options, found: Sources, loaded?: Project): Promise<Recalled> {
  const { lock, text: basis } = readLock(out) ?? {};
  const annotations = lock && recallAnnotations(given, found, out, lock);
  const sources = annotations ? await findSources({ ...given, annotations }) : found;
  const stated = { ...given, overlays: given.overlays?.map((file) => relativePath(out, file)) };
  const recalled = recallOptions(stated, sources, lock).options.overlays;
  const overlays = given.overlays || !recalled ? sources.overlays : recalled.map((file) => resolve(out, file));
  const isSame = loaded && !annotations && isDeepStrictEqual(overlays, loaded.overlays);
  const plain = isSame ? loaded : await loadProject(given, { ...sources, overlays });

  const { options, overrode } = recallOptions(stated, plain, lock);
  const { name = plain.name, overlays: _, ...planOptions } = options;
  const impliedLayout = pinnedLayout(lock, plain) ?? plain.impliedLayout;
  const project = { ...plain, name, impliedLayout, options: { ...plain.options, ...planOptions } };
  const provenance = {
    spec: lockedSpec(out, project.specs),
    annotations: project.annotationFile && portableSource(out, project.annotationFile),
    options,
    overrode,
    maxTools: project.options.maxTools,
  };
  return { project, out, basis, lock, provenance };
}

/** The project as the lock in its folder would have it. */
export async function recallProject(given: Options & { out?: string }): Promise<Recalled> {
  const sources = await findSources(given);
  const folderOf = (name: string): string => resolve(given.out ?? `generated/${name}`);
  if (given.out !== undefined || sources.name !== undefined)
    return recallFrom(folderOf(sources.name ?? ""), given, sources);

  // The title names the folder, and the overlays that are recorded there may be what gives that title.
  const hasOverlays = (out: string) => lockText(out)?.includes('"overlays"') && isMadeFrom(out, sources.specs);
  let fault: unknown;
  for (const out of given.overlays ? [] : serversUnder(resolve(".")).filter(hasOverlays)) {
    try {
      const recalled = await recallFrom(out, given, sources);
      if (shortName(recalled.project.api.title) === basename(out)) return recalled;
    } catch (error) {
      fault ??= error;
    }
  }
  const project = await loadProject(given, sources).catch((error) => Promise.reject(fault ?? error));
  // A faulty overlay may be another server's, but only if this one has a folder of its own.
  if (fault && !lockText(folderOf(project.name))) throw fault;
  return recallFrom(folderOf(project.name), given, sources, project);
}
