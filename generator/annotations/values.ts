import * as z from "zod";
import { parseExpression } from "../../templates/model/expression.ts";

const MEMBER_OF_NEGATION = /"type":"(Subexpression|\w*Projection|Flatten)","(left|child)":\{"type":"NotExpression"/;

/** Why a text is no expression, if it is none. */
export function syntaxError(text: string): string | undefined {
  try {
    // JMESPath reads `!a.b` as `(!a).b`, which is always null: a guard written so would never refuse.
    const negatesFirst = JSON.stringify(parseExpression(text)).match(MEMBER_OF_NEGATION);
    return negatesFirst ? `In ${JSON.stringify(text)}, ! binds tighter than what follows. Write !(a.b).` : undefined;
  } catch (error) {
    return `${JSON.stringify(text)} is not JMESPath: ${(error as Error).message}`;
  }
}

export const expression = z.string().superRefine((text, context) => {
  const message = syntaxError(text);
  if (message) context.addIssue({ code: "custom", message });
});

export const identifier = z
  .string()
  .regex(/^[a-z][a-z0-9_]*$/, "Use lower-case letters, digits and _, starting with a letter.");

export const operationName = z
  .string()
  .regex(/^\s*[A-Za-z][\w-]*\s+\S/, "Write the method and the path, as in GET /items/{id}.");

/** One glob or several. */
export const globs = z.union([z.string().min(1), z.array(z.string().min(1))]);
