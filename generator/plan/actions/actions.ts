import { LONGEST_TOOL_NAME } from "../../../templates/model/definitions/tools.ts";
import { operationsOf } from "../../../templates/model/plan/action.ts";
import { operationKey } from "../../../templates/model/plan/operation.ts";
import { snakeCase } from "../../../templates/model/words.ts";
import type { Project } from "../../annotations/project.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { placeOperations } from "../grouping/placement.ts";
import { annotatedAction, automaticAction } from "./action.ts";
import { checkAction } from "./checks.ts";
import { keyPathOf, type Placed } from "./placed.ts";
import type { Planning } from "./planning.ts";
import { matchingOperations, noMatch } from "./selection.ts";

interface Pin {
  domain: string;
  action: string;
}

/** By operation, the names that the lock holds it to. */
export type Pins = Map<string, Pin>;

/** Every action of the server: the annotated ones, then one for each operation that they leave. */
export function planActions(project: Project, operations: ApiOperation[], pins: Pins, planning: Planning) {
  const tools = Object.entries(project.annotations.tools ?? {});
  const nameLength = LONGEST_TOOL_NAME - `${snakeCase(project.name)}_manage_`.length;
  const selected = new Set(operations.map(operationKey));
  const annotated: Placed[] = [];
  const taken = new Set<string>();

  for (const [domain, tool] of tools) {
    if (domain.length > nameLength)
      planning.error(
        ["tools", domain],
        `A tool's name has at most ${LONGEST_TOOL_NAME} characters, which leaves ${nameLength} for ${domain}.`,
      );
    for (const [name, annotation] of Object.entries(tool.actions ?? {})) {
      const action = annotatedAction(annotation, domain, keyPathOf(domain, name), planning);
      if (!action) continue;
      checkAction(action, annotation, keyPathOf(domain, name), planning);
      const keys = operationsOf(action);
      if (annotation.operation) taken.add(keys.at(-1) as string);
      // An excluded operation may still serve as a lookup, but never as a write or as the result.
      const needed = keys.filter((_, at) => action.steps[at]?.risk !== "read" || at === keys.length - 1);
      if (needed.every((key) => selected.has(key))) annotated.push({ domain, name, action, annotation });
    }
  }

  const rest = operations.filter((operation) => !taken.has(operationKey(operation)));
  const places = givenPlaces(project, rest, pins, annotated, planning);
  const inUse = (domain: string): Placed[] => annotated.filter((placed) => placed.domain === domain);
  const isUsed = (domain: string): boolean =>
    inUse(domain).length > 0 || [...places.values()].some((p) => p.domain === domain);
  const domains = new Map(
    tools.filter(([domain]) => isUsed(domain)).map(([domain]) => [domain, new Set(inUse(domain).map((p) => p.name))]),
  );
  const placement = placeOperations(project.api, rest, {
    places,
    domains,
    maxTools: project.options.maxTools,
    byNoun: project.options.layout === "code",
    nameLength,
  });
  const automatic = rest.map((operation): Placed => {
    const { domain, action: name } = placement.places.get(operationKey(operation)) as Pin;
    return { domain, name, action: automaticAction(operation, planning) };
  });
  return { actions: [...annotated, ...automatic], descriptions: placement.descriptions };
}

// The annotation file's word comes first; a pin holds wherever it says nothing else.
function givenPlaces(
  { annotations, api }: Project,
  operations: ApiOperation[],
  pins: Pins,
  annotated: Placed[],
  planning: Planning,
) {
  const places = new Map<string, { domain: string; action?: string }>();
  for (const [domain, tool] of Object.entries(annotations.tools ?? {}))
    for (const glob of [tool.operations ?? []].flat()) {
      if (matchingOperations(glob, api.operations).length === 0)
        planning.warn("unmatched-glob", ["tools", domain, "operations"], noMatch(glob, api.operations));
      for (const key of matchingOperations(glob, operations).map(operationKey))
        if (!places.has(key)) places.set(key, { domain });
    }
  const names = new Set(annotated.map(({ domain, name }) => `${domain}.${name}`));
  for (const key of operations.map(operationKey)) {
    const pin = pins.get(key);
    if (!pin || (places.get(key)?.domain ?? pin.domain) !== pin.domain) continue;
    places.set(key, names.has(`${pin.domain}.${pin.action}`) ? { domain: pin.domain } : pin);
  }
  return places;
}
