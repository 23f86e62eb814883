import type { Project, Sources } from "../annotations/project.ts";
import type { AnnotationFile } from "../annotations/read.ts";
import type { Options } from "../base/options.ts";
import { readApi } from "../openapi/read.ts";
import { shortName } from "../plan/naming/server-name.ts";
import { findSources } from "./sources.ts";

/** Reads the documents that the options name, or those of `found`. */
export async function loadProject(options: Options, found?: Sources): Promise<Project> {
  const sources = found ?? (await findSources(options));
  const { annotations, specs, overlays } = sources;
  const { api, warnings } = await readApi(specs, { ...options, overlays });
  const listed = (globs?: string | string[]): string[] | undefined =>
    globs === undefined ? undefined : [globs].flat();
  return {
    ...sources,
    name: sources.name ?? shortName(api.title),
    api: annotations.base_url ? { ...api, baseUrl: annotations.base_url.replace(/\/+$/, "") } : api,
    options: {
      budget: options.budget ?? annotations.budget,
      maxTools: options.maxTools ?? annotations.max_tools ?? 12,
      layout: options.layout ?? annotations.layout,
      include: options.include ?? listed(annotations.include),
      exclude: options.exclude ?? listed(annotations.exclude),
      auth: options.auth,
    },
    impliedLayout: impliedLayout(options, sources),
    warnings,
  };
}

function impliedLayout({ maxTools }: Options, { annotations }: AnnotationFile): Project["impliedLayout"] {
  if (maxTools ?? annotations.max_tools) return { layout: "domain", reason: "the number of tools is given" };
  if (annotations.tools) return { layout: "domain", reason: "the annotation file names tools" };
  return annotations.programs === false ? { layout: "domain", reason: "programs are turned off" } : undefined;
}
