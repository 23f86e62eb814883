import { PAYING } from "../../../templates/model/effects.ts";
import { singular } from "../../../templates/model/nouns.ts";
import type { SchemaLookup } from "../../../templates/model/plan/schema.ts";
import { PREPOSITIONS, wordSet } from "../../../templates/model/vocabulary.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { routeOf } from "../naming/route.ts";
import { amountIn } from "./inputs.ts";
import { isOneOf, type Wording } from "./wording.ts";

/** To make one of these is to move money. */
const PAYMENTS = wordSet(`
  charge chargeback disbursement donation payment payout purchase refund reimbursement remittance repayment topup withdrawal
  pagamento pago paiement reembolso remboursement ueberweisung virement zahlung`);
/** These move money only where money is spoken of: a repository is transferred too. */
const MOVEMENTS = wordSet(`
  capture checkout credit debit deposit fund reversal send settlement trade transaction transfer wire`);
/** What puts a payment that exists into effect, or takes it back. */
const SETTLING = wordSet(
  "accept approve authorize capture close complete confirm execute finalize process release reverse settle submit",
);
/** Records that state an amount and move none. */
const STATEMENTS_OF_AMOUNT = wordSet(`
  account alert bill budget calculation campaign contract coupon deal discount draft estimate expense fee goal invoice item
  lead limit line link offer opportunity plan preview price product quote rate rule setting tax template`);
const ABOUT_MONEY = /\b(?:money|funds|credits|payments?|bank|wallets?|currency|balances?)\b/;

/** Whether a request that changes something also moves money. */
export function movesMoney(operation: ApiOperation, wording: Wording, lookup: SchemaLookup): boolean {
  const { verb = "", verbs, object, ending, path, summaryOpening, descriptionOpening, prose } = wording;
  const isEdit = [verb, summaryOpening || descriptionOpening].some((word) =>
    /^(?:update|edit|modify|set)s?$/.test(word),
  );
  if (operation.method === "PATCH" || isEdit) return false;
  const end = object.findIndex((word) => PREPOSITIONS.has(word));
  const made = /^(?:create|make|add|initiate|issue|send|submit|request)$/.test(verb) ? object : [];
  const things = [lastNoun(ending), lastNoun(end < 0 ? made : made.slice(0, end))];
  // A summary may open with a noun, as "Purchase order details" does, so the path must not have it as one.
  const isNoun = (word: string): boolean => path.includes(word) && ending.at(-1) !== word;
  const deeds = [...verbs, summaryOpening, descriptionOpening].filter((word) => !isNoun(word));
  if (deeds.some((word) => isOneOf(PAYING, word)) || PAYING.has(ending.join(""))) return true;
  if (things.some((thing) => PAYMENTS.has(thing))) return true;

  const amount = amountIn(operation, lookup);
  const isOnPayment = path.map(singular).some((word) => PAYMENTS.has(word) || word === "dispute");
  const isAboutMoney = amount !== "none" || isOnPayment || ABOUT_MONEY.test(`${path.join(" ")} ${prose}`);
  if (isAboutMoney && [...things, verb === "transfer" ? verb : ""].some((thing) => MOVEMENTS.has(thing))) return true;
  const isOnMovement = isOnPayment || (isAboutMoney && path.some((word) => MOVEMENTS.has(singular(word))));
  if (isOnMovement && [verb, ...ending, summaryOpening].some((word) => isOneOf(SETTLING, word))) return true;
  const isNew = operation.method === "POST" && !routeOf(operation).at(-1)?.picked;
  return isNew && amount === "money" && !things.some(onlyStatesAmount);
}

/** Of `payment_requests` the telling word is `payment`. */
const lastNoun = (words: string[]): string =>
  words.map(singular).findLast((word) => !/^(?:request|batch|bulk|create|new)$/.test(word)) ?? "";

const onlyStatesAmount = (thing: string): boolean => STATEMENTS_OF_AMOUNT.has(thing) || thing.endsWith("item");
