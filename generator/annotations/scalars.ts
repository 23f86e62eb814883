import type * as z from "zod";
import { explain, type KeyPath, leafIssues } from "./issues.ts";

type Holder = Record<string | number, unknown> | undefined;

const at = (root: unknown, path: KeyPath): unknown => path.reduce((parent, key) => (parent as Holder)?.[key], root);

const TRUTH = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

/** What a scalar means where its type as YAML does not fit. `text` is the scalar as it was written. */
function meaning(value: unknown, text: unknown, expected?: string): unknown {
  // A key with nothing after it yet says nothing.
  if (value === null) return undefined;
  if (typeof text !== "string") return value;
  if (expected === "string") return text;
  if (expected === "number" && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return expected === "boolean" ? (TRUTH.get(text.toLowerCase()) ?? value) : value;
}

/**
 * Validates `content`, letting the schema and not the quotes decide a scalar's type: `"700"` is a number where one
 * belongs, and `1.10` keeps its zero where text does. `written` gives the same content with every scalar as text.
 */
export function parseAsMeant<T>(
  schema: z.ZodType<T>,
  content: unknown,
  written: () => unknown,
): z.ZodSafeParseResult<T> {
  const mended = new Set<string>();
  let texts: unknown;
  for (;;) {
    const result = schema.safeParse(content, { error: explain });
    // The copy has no undefined members, which would hide defaults.
    if (result.success) return { ...result, data: JSON.parse(JSON.stringify(result.data)) };
    texts ??= written();
    const before = mended.size;
    for (const { path, expected } of leafIssues(result.error.issues)) {
      const [holder, key] = [at(content, path.slice(0, -1)) as Holder, path.at(-1)];
      if (!holder || key === undefined || mended.has(JSON.stringify(path))) continue;
      const meant = meaning(holder[key], at(texts, path), expected);
      if (meant === holder[key]) continue;
      holder[key] = meant;
      mended.add(JSON.stringify(path));
    }
    if (mended.size === before) return result;
  }
}
