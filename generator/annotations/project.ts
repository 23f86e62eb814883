import type { Layout } from "../../templates/model/plan/plan.ts";
import type { PlanOptions } from "../base/options.ts";
import type { Diagnostic } from "../base/problem.ts";
import type { Api } from "../openapi/api.ts";
import type { AnnotationFile } from "./read.ts";

/** The files that a server is made from, as absolute paths or URLs. */
export interface Sources extends AnnotationFile {
  /** Absent where only the document's title can tell it. */
  name?: string;
  specs: string[];
  overlays: string[];
  annotationFile?: string;
}

/** All that the user gave, read and checked: what a plan is made from. */
export interface Project extends Sources {
  name: string;
  api: Api;
  options: PlanOptions & Required<Pick<PlanOptions, "maxTools">>;
  /** The layout that something other than the option calls for, and what that is. */
  impliedLayout?: { layout: Layout; reason: string };
  warnings: Diagnostic[];
}
