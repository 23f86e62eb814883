import { LONGEST_TOOL_NAME } from "../../templates/model/definitions/tools.ts";
import type { DomainEntry, Layout, PlanIndex } from "../../templates/model/plan/plan.ts";
import { snakeCase } from "../../templates/model/words.ts";
import type { Project } from "../annotations/project.ts";
import { figure } from "../base/numbers.ts";
import { problem } from "../base/problem.ts";
import { partition } from "../base/tally.ts";
import type { ApiOperation } from "../openapi/api.ts";
import { DEFAULT_BUDGET, suitsClients } from "./definitions/budget.ts";
import { countDefinitions } from "./definitions/tokens.ts";
import { placeOperations } from "./grouping/placement.ts";

/** The layout that is given or implied. Otherwise `domain` while it can name every action, and `code` beyond that. */
export function chooseLayout(project: Project, operations: ApiOperation[]): { layout: Layout; reason: string } {
  const { options, annotations, locate } = project;
  const given = options.layout ? { layout: options.layout, reason: "it is given" } : project.impliedLayout;
  if (given?.layout === "code" && annotations.programs === false)
    throw problem("annotation", "The code layout has only programs. Choose another layout.", locate(["programs"]));
  if (given) return given;

  const room = Math.max(DEFAULT_BUDGET, options.budget ?? 0);
  // A name and its separator are two tokens at the least, so the names of a large API need not be worked out.
  if (2 * operations.length > room)
    return { layout: "code", reason: `domain takes over ${figure(room)} tokens to name every action` };
  const index = namesOnly(project, operations);
  const tokens = countDefinitions(index).total;
  const cost = `domain takes ${figure(tokens)} tokens to name every action`;
  if (tokens > room) return { layout: "code", reason: `${cost}, which is over ${figure(room)}` };
  if (!suitsClients(index)) return { layout: "code", reason: `${cost}, in a tool too large for some clients` };
  return { layout: "domain", reason: `naming every action takes ${figure(tokens)} tokens, within ${figure(room)}` };
}

/** The `domain` layout with nothing but its tools and their enums. */
function namesOnly({ api, options, annotations, ...project }: Project, operations: ApiOperation[]): PlanIndex {
  const name = snakeCase(project.name);
  const nameLength = LONGEST_TOOL_NAME - `${name}_manage_`.length;
  const given = { places: new Map(), domains: new Map(), maxTools: options.maxTools, nameLength };
  const { places, descriptions } = placeOperations(api, operations, given);
  const domains = [...partition([...places.values()], ({ domain }) => domain)].map(([domain, members]) => {
    const actions = Object.fromEntries(members.map(({ action }) => [action, "read" as const]));
    return [domain, { description: descriptions.get(domain) ?? "", actions, taught: {} } satisfies DomainEntry];
  });
  const instructions = annotations.instructions ?? "";
  const unused = { title: "", version: "", headers: {}, schemes: {}, logins: [] };
  return { ...unused, name, layout: "domain", instructions, enumerated: true, domains: Object.fromEntries(domains) };
}
