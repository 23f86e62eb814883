import { isExact, type Json, toText } from "./json.ts";

/** Beyond what a double can hold, an exponent is left as it is, since its digits could fill the memory. */
const LARGEST_EXPONENT = 400;

/** A value as text, with a number in plain digits. Outside JSON, few APIs read an exponent. */
export function plainText(value: Json): string {
  const text = toText(value);
  const parts = typeof value === "number" || isExact(value) ? /^(-?)(\d+)\.?(\d*)e([+-]?\d+)$/i.exec(text) : null;
  if (!parts || Math.abs(Number(parts[4])) > LARGEST_EXPONENT) return text;
  const [, sign = "", whole = "", fraction = "", exponent] = parts;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(1 - point, 0)) + (whole + fraction).padEnd(point, "0");
  const at = Math.max(point, 1);
  return `${sign}${digits.slice(0, at).replace(/^0+(?=\d)/, "")}${at < digits.length ? "." : ""}${digits.slice(at)}`;
}
