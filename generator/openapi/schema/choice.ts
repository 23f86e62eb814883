import type { Schema } from "../../../templates/model/plan/schema.ts";
import type { Document } from "../document/document.ts";
import { child, textOf } from "../document/part.ts";
import { type Choice, type Conjunction, conjoin, isShaped } from "./conjunction.ts";
import { discriminatorOf } from "./discriminator.ts";
import { keywordsOf } from "./keywords.ts";
import { eitherOf, type ReadInner } from "./members.ts";

const MOST_COMBINATIONS = 256;

/** In place of choices that multiply into too many variants: the options' properties, each taking any value. */
export function loosened(document: Document, all: Conjunction, open: Choice[]): Conjunction | undefined {
  const [first, second] = open;
  const combinations = open.reduce((count, { options }) => count * options.length, 1);
  if (!first || !second || combinations <= MOST_COMBINATIONS) return undefined;
  const message = `Its alternatives combine in over ${MOST_COMBINATIONS} ways, so they are not checked.`;
  document.warn("loose-schema", message, first.owner);
  const options = open.flatMap((choice) => choice.options);
  const names = conjoin(document, options, true).parts.flatMap((part) =>
    Object.keys(child(part, "properties")?.node ?? {}),
  );
  const node = { properties: Object.fromEntries(names.map((name) => [name, true])), additionalProperties: true };
  return { ...all, parts: names.length > 0 ? [...all.parts, { ...first.owner, node }] : all.parts, choices: [] };
}

/** The first open choice as variants, each with all that stands beside the choice folded in. */
export function variantsFor({ parts }: Conjunction, open: Choice[], read: ReadInner): Schema {
  const [{ owner, options }] = open as [Choice];
  const shaped = open.length > 1 || discriminatorOf(owner) !== undefined || isShaped(parts);
  const schema = keywordsOf(parts, undefined);
  const variants = options.map((option) => {
    // A shared schema stays a ref unless there is something to fold in.
    const folded = shaped || !(option.node.$ref || option.node.allOf);
    const { nullable, description: _, ...variant } = read(folded ? [...parts, option] : [option]);
    if (nullable) schema.nullable = true;
    const description = textOf(option.node.description);
    return description ? { ...variant, description } : variant;
  });
  return { variants: eitherOf(variants).variants ?? variants.slice(0, 1), ...schema };
}
