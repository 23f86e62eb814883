import { readFile, realpath, stat } from "node:fs/promises";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { isObject, type Json } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { bytesIn, overLimit, type WireSettings } from "../http/settings.ts";

interface Upload {
  bytes: Uint8Array;
  name?: string;
  type?: string;
}

type Described = Partial<Record<"name" | "type" | "text" | "base64" | "path", string>>;

const SOURCES = ["text", "base64", "path"];
const KEYS = ["name", "type", ...SOURCES];

/** The `{name?, type?, text | base64 | path}` that a value is, or spells in JSON. */
export function describedFile(value: Json): Described | undefined {
  if (typeof value === "string" && /^\s*\{/.test(value)) {
    try {
      return describedFile(JSON.parse(value));
    } catch {
      return undefined;
    }
  }
  if (!isObject(value)) return undefined;
  const entries = Object.entries(value).filter(([, member]) => member !== null);
  const fits = entries.every(([key, member]) => KEYS.includes(key) && typeof member === "string");
  return fits && entries.filter(([key]) => SOURCES.includes(key)).length === 1
    ? Object.fromEntries(entries)
    : undefined;
}

export async function readUpload(input: string, value: Json, settings: WireSettings): Promise<Upload> {
  const file = describedFile(value) ?? (typeof value === "string" ? { text: value } : undefined);
  if (!file) throw new Refusal(`${input} is a file: give its text, or {name?, type?, text | base64 | path}.`);
  const { name, type, text, base64, path } = file;
  if (type !== undefined && !/^[\w.+-]+\/[\w.+-]+(?: ?;[ -~]*)?$/.test(type))
    throw new Refusal(`${input}.type must be a media type, such as image/png.`);
  if (path !== undefined)
    return { bytes: await readAllowed(input, path, settings), name: name ?? basename(path), type };
  return { bytes: base64 === undefined ? Buffer.from(text ?? "") : fromBase64(input, base64), name, type };
}

/** The caller's word, else the document's. A file's name decides where the document is silent, or names a sibling format. */
export async function typeOf({ name, type }: Upload, declared?: string): Promise<string> {
  if (type !== undefined) return type;
  const named = name?.includes(".") ? (await import("mime/lite")).default.getType(name) : null;
  const family = declared === undefined ? "" : /^(?:image|audio|video)\//.exec(declared)?.[0];
  return named && family !== undefined && named.startsWith(family) ? named : (declared ?? "application/octet-stream");
}

/** Node skips what it cannot decode, which would upload a damaged file without a word. */
function fromBase64(input: string, text: string): Uint8Array {
  const digits = text.replace(/^data:[^,]*;base64,|\s+/g, "").replace(/={1,2}$/, "");
  if (/[^\w+/-]/.test(digits) || digits.length % 4 === 1) throw new Refusal(`${input}.base64 is not valid base64.`);
  return Buffer.from(digits, "base64");
}

async function readAllowed(input: string, path: string, { uploads, size }: WireSettings): Promise<Uint8Array> {
  if (!uploads.value) throw new Refusal(`${input}.path needs ${uploads.variable} to be set. Give text or base64.`);
  // One answer for every failure, so that nothing is learnt about files elsewhere.
  const refuse = (): never => {
    throw new Refusal(`${input}.path is no readable file inside ${uploads.variable}.`);
  };
  const folder = await realpath(uploads.value).catch(refuse);
  const file = await realpath(resolve(folder, path)).catch(refuse);
  const route = relative(folder, file);
  if (route.split(sep)[0] === ".." || isAbsolute(route)) refuse();
  const facts = await stat(file).catch(refuse);
  if (!facts.isFile()) refuse();
  if (facts.size > bytesIn(size)) throw new Refusal(`${input} ${overLimit(size)}.`);
  return readFile(file).catch(refuse);
}
