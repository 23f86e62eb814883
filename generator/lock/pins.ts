import { operationKey } from "../../templates/model/plan/operation.ts";
import type { Project } from "../annotations/project.ts";
import type { Pins } from "../plan/actions/actions.ts";
import type { Lock } from "./format.ts";
import { type Lineage, traceLineage } from "./lineage.ts";

/** What the lock's operations have become in the project's document, and the names that they keep. */
export function pinsOf(lock: Lock | undefined, project: Project): Lineage & { pins: Pins } {
  const { api, options } = project;
  const actions = Object.entries(lock?.actions ?? {});
  const lineage = traceLineage(
    { server: lock?.server ?? "", operations: actions.flatMap(([, { operations }]) => operations) },
    { server: api.baseUrl ?? api.basePath ?? "", operations: api.operations.map(operationKey) },
  );
  const pins: Pins = new Map();
  // Another limit asks for another grouping.
  if (lock?.maxTools !== options.maxTools) return { ...lineage, pins };
  for (const [key, { operations }] of actions) {
    const [domain = "", action = ""] = key.split(".");
    const operation = operations.length === 1 && lineage.survivors.get(operations[0] as string);
    if (operation && !pins.has(operation)) pins.set(operation, { domain, action });
  }
  return { ...lineage, pins };
}
