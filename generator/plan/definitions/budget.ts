import { toolDefinitions } from "../../../templates/model/definitions/definitions.ts";
import { memoised } from "../../../templates/model/memo.ts";
import type { DomainEntry, PlanIndex } from "../../../templates/model/plan/plan.ts";
import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { byText } from "../../../templates/model/words.ts";
import { type Diagnostic, problem } from "../../base/problem.ts";
import { keyOf, type Placed } from "../actions/placed.ts";
import { blurs, teach } from "./teaching.ts";
import { countDefinitions, countTokens } from "./tokens.ts";

export const DEFAULT_BUDGET = 1500;

/** Past these, clients cut a description or strip a schema. */
export const CLIENT_LIMITS = { description: 1024, schemaBytes: 4999 };

export const CONTROLS_TAUGHT = 'limit, fields, where:{"x":"<5"}, preview:true';
const SEARCH_FIRST =
  'For an action not shown, first call action="help" with params={"query":"what to do"}: it searches all tools.';
const INSTRUCTIONS = {
  enumerated: [`params takes any input, ${CONTROLS_TAUGHT}, and for help a query.`, "Inputs go in params."],
  plain: [
    `${SEARCH_FIRST} params takes any input, ${CONTROLS_TAUGHT}.`,
    'Inputs go in params. Start with action="help", params={"query":"…"}.',
  ],
};
// After this many signatures in a row have not fitted, the budget is as good as spent.
const PATIENCE = 12;
const TURN = 0.4;

/** Spends the budget in order: the domains, every action's name, then signatures, everyday actions first. */
export function spendBudget(
  bare: PlanIndex,
  actions: Placed[],
  given: number | undefined,
  lookup: SchemaLookup,
  warnings: Diagnostic[],
): PlanIndex {
  const budget = given ?? DEFAULT_BUDGET;
  // Each trial changes one tool, so the texts of the others have been counted before.
  const tokensOf = memoised(countTokens);
  const cost = (index: PlanIndex): number => countDefinitions(index, tokensOf).total;
  const fits = (index: PlanIndex): boolean => suitsClients(index) && cost(index) <= budget;
  const starts = [true, false].flatMap((enumerated) =>
    INSTRUCTIONS[enumerated ? "enumerated" : "plain"].map((text) => ({
      ...bare,
      enumerated,
      instructions: `${text} ${bare.notes ?? ""}`.trim(),
    })),
  );
  let index: PlanIndex | undefined = starts.find(fits);
  if (!index) {
    const least = Math.min(...starts.filter(suitsClients).map(cost));
    const message = `A budget of ${budget} tokens cannot be met: the smallest for these tools is ${least}. Raise --budget, or lower --max-tools.`;
    if (given !== undefined || !Number.isFinite(least)) throw problem("budget", message);
    // Whoever asks for many tools, as with the split layout, and names no budget wants those tools.
    warnings.push({ code: "budget", message });
    return spendBudget(bare, actions, least, lookup, warnings);
  }
  let misses = 0;
  for (const placed of inTeachingOrder(actions)) {
    const entry = index.domains[placed.domain] as DomainEntry;
    const siblings = Object.values(entry.taught);
    const teaching = teach(placed, siblings, lookup);
    // A domain's plain get or update is worth an id that is declared as a string.
    const isEssential = placed.demand === undefined ? placed.annotation?.everyday : !placed.name.includes("_");
    if (!isEssential && blurs(teaching, siblings)) continue;
    const taught = { ...entry.taught, [placed.name]: teaching };
    const richer: PlanIndex = { ...index, domains: { ...index.domains, [placed.domain]: { ...entry, taught } } };
    if (fits(richer)) [index, misses] = [richer, 0];
    else if (++misses > PATIENCE + (budget - cost(index)) / 4) break;
  }
  return index;
}

const suitsClients = (index: PlanIndex): boolean =>
  toolDefinitions(index).every(
    ({ description, inputSchema }) =>
      description.length <= CLIENT_LIMITS.description &&
      Buffer.byteLength(JSON.stringify(inputSchema)) <= CLIENT_LIMITS.schemaBytes,
  );

// Everyday actions go in the annotation file's order, then others by demand, and last those that the file passed over.
function inTeachingOrder(actions: Placed[]): Placed[] {
  const passed = actions.filter(({ annotation, demand }) => demand === undefined && annotation?.everyday === undefined);
  const open = actions.filter(({ demand }) => demand !== undefined);
  return [
    ...actions.filter(({ annotation }) => annotation?.everyday),
    // A longer name costs more and is a rarer case.
    ...inTurns(
      open,
      ({ demand = 0, name }) => demand - name.replace(/_(?:for|in)_.*/, "").split("_").length * 0.6,
      TURN,
    ),
    ...inTurns(passed, ({ action }) => action.popularity, 0),
  ];
}

/** The best first. Domains take turns: an action loses `toll` each time that its rank in its domain doubles. */
function inTurns(actions: Placed[], meritOf: (placed: Placed) => number, toll: number): Placed[] {
  const counts = new Map<string, number>();
  return actions
    .map((placed) => ({ placed, merit: meritOf(placed) }))
    .sort(
      (a, b) =>
        b.merit - a.merit || a.placed.name.length - b.placed.name.length || byText(keyOf(a.placed), keyOf(b.placed)),
    )
    .map(({ placed, merit }) => {
      const turn = counts.get(placed.domain) ?? 0;
      counts.set(placed.domain, turn + 1);
      return { placed, turn, merit: merit - Math.log2(1 + turn) * toll };
    })
    .sort((a, b) => b.merit - a.merit || a.turn - b.turn)
    .map(({ placed }) => placed);
}
