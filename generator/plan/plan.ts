import { isControl } from "../../templates/model/definitions/controls.ts";
import { variableName } from "../../templates/model/environment.ts";
import { own } from "../../templates/model/json.ts";
import { inputsOf } from "../../templates/model/plan/inputs.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { DomainEntry, Plan, PlanIndex } from "../../templates/model/plan/plan.ts";
import { byText, snakeCase } from "../../templates/model/words.ts";
import { type Diagnostic, Problem } from "../base/problem.ts";
import { partition } from "../base/tally.ts";
import { reachedSchemas } from "../openapi/schema/reach.ts";
import { riskOfSteps } from "./actions/action.ts";
import { type Pins, planActions } from "./actions/actions.ts";
import { checkUndo } from "./actions/checks.ts";
import { keyPathOf, ownersOf, type Placed, usesOf } from "./actions/placed.ts";
import { type Planning, startPlanning } from "./actions/planning.ts";
import { selectOperations } from "./actions/selection.ts";
import { planUpdates } from "./actions/updates.ts";
import { planAuth } from "./auth/auth.ts";
import { planHiding } from "./auth/hiding.ts";
import { spendBudget } from "./definitions/budget.ts";
import { flatIndex } from "./definitions/flat.ts";
import { planMock } from "./mock.ts";
import type { Project } from "./project.ts";

/** `successors` tells what a vanished operation has become. Throws a `Problem` with every error in the annotation file. */
export function planServer(
  project: Project,
  pins: Pins = new Map(),
  successors?: (key: string) => string | undefined,
): { plan: Plan; warnings: Diagnostic[] } {
  const { api, annotations, options } = project;
  const { schemes, logins, securityOf } = planAuth(api, annotations.auth, options.auth);
  const { planning, errors, warnings } = startPlanning(project, securityOf, successors);

  const operations = selectOperations(api.operations, options, warnings);
  const { actions, descriptions } = planActions(project, operations, pins, planning);
  const mock = planMock(annotations.mock, planning.find);
  if (errors.length === 0) for (const placed of actions) checkUndo(placed, actions, planning);
  if (errors.length > 0) throw new Problem(errors);

  const name = snakeCase(project.name);
  const owners = ownersOf(actions);
  const inOrder = actions.toSorted((a, b) => byText(a.domain, b.domain) || byText(a.name, b.name));
  const members = partition(inOrder, ({ domain }) => domain);
  const eachDomain = <T>(make: (placed: Placed[], domain: string) => T): Record<string, T> =>
    Object.fromEntries([...members].map(([domain, placed]) => [domain, make(placed, domain)]));
  const needsOf = (domain: string): string | undefined => {
    const setting = own(annotations.tools, domain)?.base_url_setting;
    return setting && variableName(name, setting);
  };

  // A step goes to the server of the tool that its operation belongs to.
  for (const placed of actions)
    for (const { operation } of placed.action.steps)
      operation.baseUrlSetting = needsOf((owners.get(operationKey(operation)) ?? placed).domain);
  planUpdates(actions, owners, api);
  const hidingOf = planHiding(api.operations, annotations);
  for (const { action, annotation } of actions) Object.assign(action, hidingOf(action, annotation));

  const index: PlanIndex = {
    name,
    title: api.title,
    version: api.version,
    layout: options.layout,
    baseUrl: api.baseUrl,
    basePath: api.basePath,
    headers: annotations.headers ?? {},
    schemes,
    logins,
    instructions: "",
    notes: annotations.instructions,
    enumerated: false,
    domains: eachDomain((placed, domain) => ({
      description: own(annotations.tools, domain)?.description ?? descriptions.get(domain) ?? "",
      needs: needsOf(domain),
      ...listing(placed, owners, planning),
    })),
  };
  const used = actions.flatMap(({ action }) => action.steps.map((step) => step.operation));
  const plan: Plan = {
    index,
    actions: eachDomain((placed) => Object.fromEntries(placed.map(({ name, action }) => [name, action]))),
    schemas: operations.length < api.operations.length ? reachedSchemas(used, planning.lookup) : api.schemas,
    mock,
  };
  const finished =
    options.layout === "flat"
      ? flatIndex(plan)
      : spendBudget(index, actions, options.budget, planning.lookup, warnings);
  // A budget from the command line is an experiment. The file's own should hold what the file asks for.
  for (const { domain, name, annotation } of options.budget === annotations.budget ? actions : [])
    if (annotation?.everyday && !own(finished.domains[domain]?.taught, name))
      planning.warn("everyday-unmet", keyPathOf(domain, name), `The budget has no room for the signature of ${name}.`);
  return { plan: { ...plan, index: finished }, warnings };
}

function listing(
  placed: Placed[],
  owners: Map<string, Placed>,
  { lookup }: Planning,
): Omit<DomainEntry, "description"> {
  const uses = placed.map((each) => [each.name, usesOf(each, owners)] as const).filter(([, used]) => used.length > 0);
  const inputs = new Set(placed.flatMap(({ action }) => inputsOf(action, lookup).map((input) => input.name)));
  const controls = [...inputs].filter(isControl).sort(byText);
  return {
    actions: Object.fromEntries(placed.map(({ name, action }) => [name, riskOfSteps(action.steps)])),
    taught: {},
    uses: uses.length > 0 ? Object.fromEntries(uses) : undefined,
    controls: controls.length > 0 ? controls : undefined,
  };
}
