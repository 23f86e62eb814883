import { isObject, type Json } from "../../model/json.ts";
import { base64Digits, base64Use, textInBase64 } from "../../model/plan/base64.ts";
import type { Schema } from "../../model/plan/schema.ts";

/** From this length on, letters of both cases with no space are neither a word nor a key. */
const LONG = 100;
/** From this length on, digits may be base64 that lacks its padding. */
const UNPADDED = 12;
/** A link, a signed token or a PEM block, which an API may want as it is. */
const OWN_FORM = /^(https?:\/\/\S+|[\w-]{10,}\.[\w-]{10,}\.[\w-]*)$|^-----BEGIN /;

function encode(text: string, { format, description = "" }: Schema): string {
  const digits = Buffer.from(text).toString("base64");
  const isForUrls = format === "base64url" || /base64[- ]?url|(url|web)[- ]safe/i.test(description);
  return isForUrls ? digits.replaceAll("+", "-").replaceAll("/", "_") : digits;
}

/**
 * The value to send for an input that may hold base64. `{text}` is encoded and `{base64}` is not. A plain string is
 * encoded only if it cannot be base64 already. Undefined when it could be either.
 */
export function asBase64(value: Json, schema: Schema): Json | undefined {
  const use = base64Use(schema);
  if (use && isObject(value) && Object.keys(value).length === 1) {
    if (typeof value.text === "string") return encode(value.text, schema);
    if (typeof value.base64 === "string") return value.base64;
  }
  if (use !== "always" || typeof value !== "string" || /^data:[^,]*;base64,/.test(value)) return value;
  if (OWN_FORM.test(value)) return undefined;
  const digits = base64Digits(value);
  if (digits === undefined) return encode(value, schema);
  const isMixed = digits.length >= LONG && /[a-z]/.test(digits) && /[A-Z]/.test(digits);
  const isPadded = digits.endsWith("=") && digits.length % 4 === 0 && !/^[A-Z_]{5,}=$/.test(digits);
  if (isMixed || isPadded || textInBase64(value) !== undefined) return value;
  return digits.length % 4 === 0 || digits.length >= UNPADDED ? undefined : encode(value, schema);
}
