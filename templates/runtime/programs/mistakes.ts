import type { Call } from "../call/call.ts";
import type { ApiRequest, FieldRead } from "../sandbox/guest/messages.ts";
import type { Journal } from "./journal.ts";
import { readsOfCopies, wrongFields } from "./wrong-fields.ts";

/** Why a write cannot be what its program means. `isFirst` says that nothing has been written yet. */
export function mistakeIn(request: ApiRequest, call: Call, journal: Journal, isFirst: boolean): string | undefined {
  const { inputs, missed, hasHole } = request;
  const { key } = call.entry;
  const areWrong = (reads: FieldRead[]): boolean => wrongFields(reads, journal, call).length > 0;
  if (hasHole && areWrong(missed)) return `an input of ${key} is undefined.`;

  // A wrong field may have chosen the records, as in `filter((note) => !note.is_pinned)`. Once writing has begun,
  // stopping would leave the job half done, so the field is then only named beside the result.
  const reads = isFirst ? [...missed, ...readsOfCopies(journal, missed)] : [];
  if (areWrong(reads.filter(({ name }) => !hasFallback(name, journal.code))))
    return `${key} comes after a read of an unknown field. Correct it, or write ?? null after it if it may be absent.`;

  const [text] = /\[object (Object|Promise)\]/.exec(inputs) ?? [];
  const isQuoted = (words: string): boolean =>
    journal.code.includes(words) || journal.entries.some(({ delivery }) => delivery.value?.includes(words));
  return text && !isQuoted(text) ? `an input of ${key} holds ${text}.` : undefined;
}

/** Whether the program expects that the field may be absent, as in `user.login ?? user.name`. A computed name does. */
function hasFallback(name: string, code: string): boolean {
  if (!/^\w+$/.test(name) || !code.includes(name)) return true;
  const [operator, member] = ["(\\?\\?|\\|\\|)", "[\\w.?]*"];
  return new RegExp(`\\b${name}\\b["'\\]]*${member}\\)?\\s*${operator}|${operator}\\s*${member}\\.${name}\\b`).test(
    code,
  );
}
