import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import type { Json, JsonObject } from "../../../templates/model/json.ts";
import { type Diagnostic, Problem, problem } from "../../base/problem.ts";
import { decodeText } from "../../base/text.ts";
import { LIMITS, MAX_BYTES, pastLimit, tooLarge } from "./limits.ts";
import { confine, displayName, fileKey, isFile, pathOf, publicUrl, toUrl } from "./location.ts";
import { type Parsed, parseText } from "./parse.ts";
import { recognise } from "./recognise.ts";

/** All the files of a document. */
export interface Files {
  /** Of the root file, after redirects and without credentials or query. */
  url: URL;
  root: JsonObject;
  /** By `fileKey`. A file that could not be read matters only if an operation needs it. */
  contents: Map<string, Json | Problem>;
  warnings: Diagnostic[];
}

/** How many files are read at one time. Thousands of requests at once would swamp a server. */
const AT_ONCE = 8;

function readLocal(url: URL): Buffer {
  const [path, name] = [pathOf(url), displayName(url)];
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw problem("unreadable", "This is a folder. Name the document's main file.", name);
    if (!stats.isFile()) throw problem("unreadable", "This is not a regular file.", name);
    if (stats.size > MAX_BYTES) throw tooLarge(name);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof Problem) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw problem("unreadable", code === "ENOENT" ? "No such file." : `Cannot read it: ${code}.`, name);
  }
}

const resolveLinks = (links: string[], base: URL): URL[] =>
  links
    .filter((link) => URL.canParse(link, base.href))
    .map((link) => new URL(link.replace(/#.*/s, ""), base))
    .filter(({ protocol }) => /^(file|https?):$/.test(protocol));

export async function readFiles(source: string, allowRefs: string[]): Promise<Files> {
  const login = toUrl(source);
  const name = displayName(login);
  const warnings: Diagnostic[] = [];
  let size = 0;

  async function load(from: URL, admit: (url: URL) => void): Promise<Parsed & { url: URL }> {
    admit(from);
    const { bytes, url } = isFile(from)
      ? { bytes: readLocal(from), url: from }
      : await (await import("./download.ts")).download({ url: from, login, admit });
    size += bytes.length;
    const [text, place] = [decodeText(bytes), displayName(from)];
    const message = "Some characters are not UTF-8 and are lost. Save the file as UTF-8.";
    if (!isUtf8(bytes) && text.includes("\ufffd")) warnings.push({ code: "encoding", message, place });
    return { ...(await parseText(text, place)), url };
  }

  const main = await load(login, () => {});
  const url = new URL(publicUrl(main.url));
  const root = recognise(main.value, name);
  const contents = new Map<string, Json | Problem>([[fileKey(url), root]]);
  if (main.links.length === 0) return { url, root, contents, warnings };

  const admit = confine(url, allowRefs);
  async function readLinked(file: URL): Promise<URL[]> {
    if (contents.has(fileKey(file)) || contents.size > LIMITS.files || size > MAX_BYTES) return [];
    const parsed = await load(file, admit).catch((error: Problem) => error);
    contents.set(fileKey(file), parsed instanceof Error ? parsed : parsed.value);
    return parsed instanceof Error ? [] : resolveLinks(parsed.links, file);
  }
  const waiting = new Map<string, URL>();
  const meet = (links: URL[]): void => {
    for (const link of links) if (!contents.has(fileKey(link))) waiting.set(fileKey(link), link);
  };
  meet(resolveLinks(main.links, url));
  while (waiting.size > 0) {
    const batch: URL[] = [];
    for (const link of waiting.values()) if (batch.push(link) === AT_ONCE) break;
    meet((await Promise.all(batch.map(readLinked))).flat());
    for (const link of batch) waiting.delete(fileKey(link));
  }
  if (size > MAX_BYTES) throw tooLarge(name);
  if (contents.size > LIMITS.files) throw pastLimit(`The document has more than ${LIMITS.files} files`, name);
  return { url, root, contents, warnings };
}
