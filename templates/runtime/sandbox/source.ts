import { transform } from "sucrase";

/** Sucrase keeps line numbers. It always runs, since `new Set<string>(x)` would also parse as JavaScript. */
const withoutTypes = (code: string): string =>
  transform(code, { transforms: ["typescript"], disableESTransforms: true, keepUnusedImports: true }).code;

function parses(code: string): boolean {
  try {
    withoutTypes(code);
    return true;
  } catch {
    return false;
  }
}

/** A whole number that a double would round becomes a BigInt, as the same number does in a reply. */
function withLongIntegers(code: string): string {
  return code.replace(/(?<![\w$.])[1-9]\d{15,}(?![\w$.])/g, (digits, at: number) => {
    // A stray bracket there is a syntax error only in code: in a string or a comment it is harmless.
    const isCode = (): boolean => !parses(`${code.slice(0, at)})${code.slice(at)}`);
    return !Number.isSafeInteger(Number(digits)) && isCode() ? `${digits}n` : digits;
  });
}

/**
 * The ways to read a program, to be tried in turn: as one expression, as a script whose last value counts, and as the
 * body of a function. Each gives a script that may use `await`, or throws a syntax error.
 */
export function readingsOf(given: string): (() => string)[] {
  const code = given.replace(/^(\s*)export default\b/, "$1");
  const texts = [`(${code.trimEnd().replace(/;$/, "")}\n)`, code, `(async () => {${code}\n})`];
  return texts.map((text) => () => withLongIntegers(withoutTypes(text)));
}
