import type { Risk } from "../../../templates/model/plan/action.ts";
import type { Operation } from "../../../templates/model/plan/operation.ts";
import { lookupIn, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import type { KeyPath } from "../../annotations/issues.ts";
import type { Project } from "../../annotations/project.ts";
import type { Diagnostic } from "../../base/problem.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { ratePopularity } from "../rating/popularity.ts";
import { riskOf } from "../risk/risk.ts";
import { operationFinder } from "./selection.ts";

/** What the planning of one action draws on. */
export interface Planning {
  lookup: SchemaLookup;
  /** The operation that the annotation file names at `path`. Undefined, after an error, when there is none. */
  find(text: string, path: KeyPath): ApiOperation | undefined;
  /** An operation as the runtime needs it. */
  forRuntime(operation: ApiOperation): Operation;
  riskOf(operation: ApiOperation): Risk;
  popularityOf(operation: ApiOperation): number;
  /** Errors are gathered, so that one run shows them all. */
  error(path: KeyPath, message: string): void;
  warn(code: string, path: KeyPath, message: string): void;
}

/** The planning for a project, and the lists in which it gathers what it finds wrong. */
export function startPlanning(
  project: Project,
  securityOf: (operation: ApiOperation) => Pick<Operation, "security" | "scopes" | "keyPlaces">,
  successors?: (key: string) => string | undefined,
): { planning: Planning; errors: Diagnostic[]; warnings: Diagnostic[] } {
  const { api, locate } = project;
  const errors: Diagnostic[] = [];
  const warnings: Diagnostic[] = [];
  const find = operationFinder(api.operations, successors);
  const annotatedRisks = risksGiven(project, find);
  const planning: Planning = {
    lookup: lookupIn(api.schemas),
    find(text, path) {
      const found = find(text);
      return typeof found === "string" ? void planning.error(path, found) : found;
    },
    forRuntime(operation) {
      const { method, path, baseUrl, parameters, body } = operation;
      const { example: _, ...reply } = operation.reply;
      return { method, path, baseUrl, parameters, body, ...securityOf(operation), reply };
    },
    riskOf: (operation) => annotatedRisks.get(operation) ?? riskOf(operation, api.schemas),
    popularityOf: ratePopularity(api),
    error: (path, message) => errors.push({ code: "annotation", message, place: locate(path) }),
    warn: (code, path, message) => warnings.push({ code, message, place: locate(path) }),
  };
  return { planning, errors, warnings };
}

// An operation keeps the risk that its first action gives it, also where it is a step of another.
function risksGiven({ annotations }: Project, find: (text: string) => ApiOperation | string) {
  const actions = Object.values(annotations.tools ?? {}).flatMap((tool) => Object.values(tool.actions ?? {}));
  return new Map(
    actions.flatMap(({ operation, risk }) => (operation ? [[find(operation), risk] as const] : [])).reverse(),
  );
}
