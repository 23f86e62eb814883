import { RUNNING } from "../../../templates/model/effects.ts";
import { isPlural } from "../../../templates/model/nouns.ts";
import { propertiesOf, resolve, type Schema, type SchemaLookup } from "../../../templates/model/plan/schema.ts";
import type { ApiOperation } from "../../openapi/api.ts";
import { nameWords } from "../naming/nouns.ts";
import { isOneOf, type Wording } from "./wording.ts";

const AMOUNT = /^(?!min|max).*(?:amount|money)|^(?:amt|sum|betrag|importe?|importo|montant|monto)$/i;
const CURRENCY = /currency|^(?:ccy|asset|coin|devise|divisa|moeda|moneda|valuta|waehrung)$/i;
const STATEMENT = /^(?:sql|stmt|statement|cypher|command|cmd|script)s?$/;
const QUERY_LANGUAGE = /\b(?:sql|cql|cypher|gremlin|ddl|dml)\b(?![- ]like)|\bstatements? to (?:run|execute)/i;
const SHELL = /^(?:console|shell|terminal)$/;
const CHOICE_OF_DEED = /^(?:action|op|operation|command|cmd|do|method|side)$/i;
const DATABASE = /^(?:db|database|sql|warehouse|keyspace)s?$/;

/** The query's parameters and the body's members. */
function inputsOf({ parameters, body }: ApiOperation, lookup: SchemaLookup): [string, Schema][] {
  const query = parameters.filter((parameter) => parameter.in === "query");
  const members = body ? propertiesOf(resolve(body.schema, lookup).items ?? body.schema, lookup) : [];
  return [...query.map(({ name, schema }): [string, Schema] => [name, schema]), ...members];
}

/** Whether the caller gives an amount, and whether a currency stands beside it or inside it. */
export function amountIn(operation: ApiOperation, lookup: SchemaLookup): "none" | "bare" | "money" {
  const inputs = inputsOf(operation, lookup).filter(([, schema]) => !schema.readOnly);
  const amounts = inputs.filter(([name]) => AMOUNT.test(name));
  if (amounts.length === 0) return "none";
  const inside = amounts.flatMap(([, schema]) => [...propertiesOf(schema, lookup)]);
  return [...inputs, ...inside].some(([name]) => CURRENCY.test(name)) ? "money" : "bare";
}

/** What the caller may have done by an input: the choices of one such as `action`, and lists named like `delete`. */
export function deedsIn(operation: ApiOperation, lookup: SchemaLookup): string[] {
  return inputsOf(operation, lookup).flatMap(([name, given]) => {
    const { type, enum: choices = [], readOnly } = resolve(given, lookup);
    if (readOnly) return [];
    if (type === "array" && operation.method === "POST") return name.toLowerCase();
    return CHOICE_OF_DEED.test(name) ? choices.map((choice) => nameWords(String(choice))[0] ?? "") : [];
  });
}

/** Whether the operation runs a statement or a command that the caller writes, which may then do anything. */
export function runsFreeText(operation: ApiOperation, wording: Wording, lookup: SchemaLookup): boolean {
  const { verbs, ending, path, summaryOpening, prose } = wording;
  const [last = "", isGet] = [ending.at(-1), operation.method === "GET"];
  const runs = [...verbs, ...ending, summaryOpening].some((word) => isOneOf(RUNNING, word.replace(/ies$/, "y")));
  // A GET of `commands` lists those that were run.
  if ((isGet && isPlural(last)) || !(runs || STATEMENT.test(last) || SHELL.test(last))) return false;
  if (ending.join() === "exec" || /^runs? an? (?:\w+ )?command\b/.test(prose)) return true;
  const isOnDatabase = path.some((word) => DATABASE.test(word)) || QUERY_LANGUAGE.test(prose);
  if (operation.body && resolve(operation.body.schema, lookup).type === "string") return isOnDatabase;
  return inputsOf(operation, lookup).some(([name, given]) => {
    const schema = resolve(given, lookup);
    if (schema.enum || (schema.type !== "string" && schema.type !== "array")) return false;
    const words = nameWords(name).filter((word) => !/^(?:text|string|line)$/.test(word));
    if (STATEMENT.test(words.at(-1) ?? "")) return true;
    // A query that is sent by GET is taken at its word, unless it goes to a plain SQL endpoint.
    if ((isGet && last !== "sql") || !/^(?:q|query|queries)$/.test(words.at(-1) ?? "")) return false;
    return (
      isOnDatabase || QUERY_LANGUAGE.test(schema.description ?? "") || /^select .* from /i.test(String(schema.example))
    );
  });
}
