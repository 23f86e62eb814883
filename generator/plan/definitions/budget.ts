import { toolDefinitions } from "../../../templates/model/definitions/definitions.ts";
import { memoised } from "../../../templates/model/memo.ts";
import type { DomainEntry, PlanIndex } from "../../../templates/model/plan/plan.ts";
import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { byText } from "../../../templates/model/words.ts";
import { type Diagnostic, problem } from "../../base/problem.ts";
import { keyOf, type Placed } from "../actions/placed.ts";
import { taughtSignature } from "./teaching.ts";
import { countDefinitions, countTokens } from "./tokens.ts";

export const DEFAULT_BUDGET = 1500;

/** Past these, clients cut a description or strip a schema. */
export const CLIENT_LIMITS = { description: 1024, schemaBytes: 4999 };

const GUIDES = {
  enumerated: "Any params: limit, preview",
  plain: 'For an action not shown, first call action="help" with params={"query":"what to do"}',
};

// What a signature is weighed by. It is read on every turn of every task, and saves a turn when a task needs it.
const TURNS_A_TASK = 2.5;
const ACTIONS_A_TASK = 2;
const TOKENS_OF_HELP = 400;

/** Spends the budget in order: the domains, every action's name, the program tools, then the signatures that pay. */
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

  const starts = startsOf(bare, actions);
  let index = starts.find(fits);
  if (!index) {
    const least = Math.min(...starts.filter(suitsClients).map(cost));
    const advice = bare.layout === "code" ? "Raise --budget." : "Raise --budget, or lower --max-tools.";
    const message = `A budget of ${budget} tokens cannot be met: the smallest for these tools is ${least}. ${advice}`;
    if (given !== undefined || !Number.isFinite(least)) throw problem("budget", message);
    // Whoever asks for many tools, as with the split layout, and names no budget wants those tools.
    warnings.push({ code: "budget", message });
    return spendBudget(bare, actions, least, lookup, warnings);
  }
  if (bare.layout === "code") return index;

  for (const { placed, chance } of inTeachingOrder(actions)) {
    const saving = chance * (cost(index) + TOKENS_OF_HELP);
    // No signature is shorter than this, so the rest need not be tried.
    if (saving < 4 * TURNS_A_TASK) break;
    const text = taughtSignature(placed, lookup, index.commonInputs);
    if (!text || tokensOf(text) * TURNS_A_TASK > saving) continue;
    const entry = index.domains[placed.domain] as DomainEntry;
    const taught = { ...entry.taught, [placed.name]: { text } };
    const richer: PlanIndex = { ...index, domains: { ...index.domains, [placed.domain]: { ...entry, taught } } };
    if (fits(richer)) index = richer;
  }
  return index;
}

/** The definitions before any signature, from the fullest to the least. */
function startsOf(bare: PlanIndex, actions: Placed[]): PlanIndex[] {
  if (bare.layout === "code") {
    const sizes = new Map(
      Object.entries(bare.domains).map(([name, entry]) => [name, Object.keys(entry.actions).length]),
    );
    const domains = [...new Set(actions.map(({ domain }) => domain))].sort(
      (a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0) || byText(a, b),
    );
    return [60, 20, 10, 0].map((most) => {
      const named = domains.slice(0, most).sort(byText);
      return {
        ...bare,
        guide: most > 0 ? `Has ${named.join(" ")}${domains.length > most ? " …" : ""}` : undefined,
      };
    });
  }
  return [true, false].flatMap((enumerated) =>
    [...new Set([bare.programs, undefined])].flatMap((programs) =>
      [GUIDES[enumerated ? "enumerated" : "plain"], enumerated ? undefined : 'Start with action="help"'].map(
        (guide) => ({
          ...bare,
          enumerated,
          programs,
          guide,
        }),
      ),
    ),
  );
}

export const suitsClients = (index: PlanIndex): boolean =>
  toolDefinitions(index).every(
    ({ description, inputSchema }) =>
      description.length <= CLIENT_LIMITS.description &&
      Buffer.byteLength(JSON.stringify(inputSchema)) <= CLIENT_LIMITS.schemaBytes,
  );

/**
 * Everyday actions in the annotation file's order, then others by rating, each with the chance that a task needs it.
 * Use is taken to fall with rank as in Zipf's law. Where the file names a tool's everyday actions, the others are not.
 */
function inTeachingOrder(actions: Placed[]): { placed: Placed; chance: number }[] {
  const everyday = actions.filter(({ annotation }) => annotation?.everyday);
  const chosen = new Set(everyday.map(({ domain }) => domain));
  // A longer name is a rarer case.
  const merit = ({ action, name }: Placed): number => action.popularity * 12 - name.split("_").length * 0.6;
  const open = actions
    .filter(({ domain, annotation }) => !chosen.has(domain) && annotation?.everyday === undefined)
    .sort((a, b) => merit(b) - merit(a) || byText(keyOf(a), keyOf(b)));
  const spread = Math.log(actions.length) + 0.58;
  return [
    ...everyday.map((placed) => ({ placed, chance: Infinity })),
    ...open.map((placed, at) => ({ placed, chance: ACTIONS_A_TASK / (spread * (everyday.length + at + 1)) })),
  ];
}
