import { variableName } from "../../templates/model/environment.ts";
import { own } from "../../templates/model/json.ts";
import { operationKey } from "../../templates/model/plan/operation.ts";
import type { DomainEntry, Plan, PlanIndex } from "../../templates/model/plan/plan.ts";
import { byText, snakeCase } from "../../templates/model/words.ts";
import type { Project } from "../annotations/project.ts";
import { type Diagnostic, Problem } from "../base/problem.ts";
import { partition } from "../base/tally.ts";
import { reachedSchemas } from "../openapi/schema/reach.ts";
import { riskOfSteps } from "./actions/action.ts";
import { type Pins, planActions } from "./actions/actions.ts";
import { checkUndo } from "./actions/checks.ts";
import { keyPathOf, ownersOf, type Placed, usesOf } from "./actions/placed.ts";
import { startPlanning } from "./actions/planning.ts";
import { selectOperations } from "./actions/selection.ts";
import { planUpdates } from "./actions/updates.ts";
import { planAuth } from "./auth/auth.ts";
import { planHiding, unmatchedHiding } from "./auth/hiding.ts";
import { withoutTokenEndpoints } from "./auth/token-endpoints.ts";
import { spendBudget } from "./definitions/budget.ts";
import { flatIndex } from "./definitions/flat.ts";
import { commonInputsOf } from "./definitions/teaching.ts";
import { addEvidence } from "./evidence/evidence.ts";

import { chooseLayout } from "./layout.ts";
import { planExamples, planMock } from "./mock.ts";

export interface Planned {
  plan: Plan;
  warnings: Diagnostic[];
  /** Why the server has its layout. */
  layoutReason: string;
}

type Successors = (key: string) => string | undefined;

/** `successors` tells what a vanished operation has become. Throws a `Problem` with every error in the annotation file. */
export function planServer(project: Project, pins: Pins = new Map(), successors?: Successors): Planned {
  const { api, annotations, options } = project;
  const { schemes, logins, securityOf } = planAuth(api, annotations.auth, options.auth);
  const { planning, errors, warnings } = startPlanning(project, securityOf, successors);

  const selected = selectOperations(api.operations, options, warnings);
  const operations = withoutTokenEndpoints(selected, project, schemes, pins);
  const { layout, reason: layoutReason } = chooseLayout(project, operations);
  const { actions, descriptions } = planActions(
    { ...project, options: { ...options, layout } },
    operations,
    pins,
    planning,
  );
  const mock = { ...planMock(annotations.mock, planning.find), ...planExamples(operations, planning.riskOf) };
  if (errors.length === 0) for (const placed of actions) checkUndo(placed, actions, planning);
  if (errors.length > 0) throw new Problem(errors);

  const steps = actions.flatMap(({ action }) => action.steps);
  addEvidence(steps, api.operations, planning.lookup);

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
  const everyAction = actions.map(({ action }) => action);
  for (const message of unmatchedHiding(annotations, everyAction, planning.lookup))
    planning.warn("unmatched-hide", ["hide"], message);
  for (const { domain, name, action, annotation = {} } of actions)
    for (const message of unmatchedHiding(annotation, [action], planning.lookup))
      planning.warn("unmatched-hide", [...keyPathOf(domain, name), "hide"], message);

  const index: PlanIndex = {
    name,
    title: api.title,
    version: api.version,
    layout,
    baseUrl: api.baseUrl,
    basePath: api.basePath,
    headers: annotations.headers ?? {},
    schemes,
    logins,
    instructions: annotations.instructions ?? "",
    enumerated: false,
    domains: eachDomain((placed, domain) => ({
      description: own(annotations.tools, domain)?.description ?? descriptions.get(domain) ?? "",
      needs: needsOf(domain),
      ...listing(placed, owners),
    })),
  };

  const { lookup } = planning;
  const used = actions.flatMap(({ action }) => action.steps.map((step) => step.operation));
  const plan: Plan = {
    index: {
      ...index,
      programs: annotations.programs !== false || undefined,
      commonInputs: commonInputsOf(actions, lookup),
    },
    actions: eachDomain((placed) => Object.fromEntries(placed.map(({ name, action }) => [name, action]))),
    schemas: operations.length < api.operations.length ? reachedSchemas(used, lookup) : api.schemas,
    mock,
  };
  const finished =
    layout === "flat"
      ? flatIndex(plan, options.budget)
      : spendBudget(plan.index, actions, options.budget, lookup, warnings);
  // A budget from the command line is an experiment. The file's own should hold what the file asks for.
  for (const { domain, name, annotation } of options.budget === annotations.budget && layout !== "code" ? actions : [])
    if (annotation?.everyday && !own(finished.domains[domain]?.taught, name))
      planning.warn("everyday-unmet", keyPathOf(domain, name), `The budget has no room for the signature of ${name}.`);
  return { plan: { ...plan, index: finished }, warnings, layoutReason };
}

function listing(placed: Placed[], owners: Map<string, Placed>): Omit<DomainEntry, "description"> {
  const uses = placed.map((each) => [each.name, usesOf(each, owners)] as const).filter(([, used]) => used.length > 0);
  return {
    actions: Object.fromEntries(placed.map(({ name, action }) => [name, riskOfSteps(action.steps)])),
    taught: {},
    uses: uses.length > 0 ? Object.fromEntries(uses) : undefined,
  };
}
