import type { Layout } from "../../templates/model/plan/plan.ts";
import type { PlanOptions } from "../base/options.ts";
import type { Diagnostic } from "../base/problem.ts";
import type { Api } from "../openapi/api.ts";
import type { AnnotationFile } from "./read.ts";

/** All that the user gave, read and checked: what a plan is made from. */
export interface Project extends AnnotationFile {
  name: string;
  /** The document's absolute path or URL. */
  spec: string;
  api: Api;
  annotationFile?: string;
  options: PlanOptions & Required<Pick<PlanOptions, "maxTools">>;
  /** The layout that something other than the option calls for, and what that is. */
  impliedLayout?: { layout: Layout; reason: string };
  warnings: Diagnostic[];
}
