import { transform } from "sucrase";

/** Sucrase keeps line numbers. It always runs, since `new Set<string>(x)` would also parse as JavaScript. */
const withoutTypes = (code: string): string =>
  transform(code, { transforms: ["typescript"], disableESTransforms: true, keepUnusedImports: true }).code;

/** Whether a place is outside strings and comments: only there is a stray bracket a syntax error. */
function isCodeAt(code: string, at: number): boolean {
  try {
    withoutTypes(`${code.slice(0, at)})${code.slice(at)}`);
    return false;
  } catch {
    return true;
  }
}

/**
 * A whole number that a double would round becomes a BigInt, as the same number does in a reply. A divisor does not,
 * since dividing BigInts would silently drop the fraction.
 */
function withLongIntegers(code: string): string {
  return code.replace(/(?<![\w$.]|\/ {0,9})[1-9]\d{15,}(?![\w$.])/g, (digits, at: number) =>
    !Number.isSafeInteger(Number(digits)) && isCodeAt(code, at) ? `${digits}n` : digits,
  );
}

/**
 * The ways to read a program, to be tried in turn: as one expression, as a script whose last value counts, and as the
 * body of a function. Each gives a script that may use `await`, or throws a syntax error.
 */
export function readingsOf(given: string): (() => string)[] {
  // Line breaks stay, so that an error names the line as it was sent.
  const unfenced = given.replace(/^(\s*)```\w*[ \t]*(\r?\n[\s\S]*\n)[ \t]*```\s*$/, "$1$2");
  const exported = [...unfenced.matchAll(/^[ \t]*export default\b/gm)].find(({ index }) => isCodeAt(unfenced, index));
  const code = exported
    ? `(async () => {${unfenced.slice(0, exported.index)};return${unfenced.slice(exported.index + exported[0].length)}\n})()`
    : unfenced;
  // As a last statement, `{ open, closed }` would be a block whose value is just `closed`.
  const endingInObject = code.trimEnd().replace(/(;\s*)(\{[^;]*\});?$/, "$1($2)");
  const texts = [`(${code.trimEnd().replace(/;$/, "")}\n)`, endingInObject, code, `(async () => {${code}\n})`];
  return [...new Set(texts)].map((text) => () => withLongIntegers(withoutTypes(text)));
}
