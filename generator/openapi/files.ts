import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import type { Json, JsonObject } from "../../templates/runtime/json.ts";
import { type Diagnostic, Problem, problem } from "../problem.ts";
import { decodeText } from "../text.ts";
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

/** Has swagger-parser follow every `$ref` from file to file, with `read` as its only way to reach one. */
async function followLinks(url: URL, root: JsonObject, read: (url: URL) => Promise<Json>): Promise<void> {
  const { default: SwaggerParser } = await import("@apidevtools/swagger-parser");
  // Each file goes in an envelope, so that the library judges neither its version nor its content.
  const envelope = (content: Json) => ({ openapi: "3.0.3", info: { title: "", version: "" }, paths: {}, content });
  const confined = {
    order: 1,
    canRead: true,
    read: async (file: { url: string }) => envelope(URL.canParse(file.url) ? await read(new URL(file.url)) : null),
  };
  const parsed = { order: 0, canParse: true, parse: (file: { data: unknown }) => file.data };
  const options = { resolve: { file: false, http: false, confined }, parse: { parsed }, continueOnError: true };
  // It gives up on a malformed `$ref`. That, and any file left unread, is reported where an operation needs it.
  await SwaggerParser.resolve(url.href, envelope(root), options as object).catch(() => undefined);
}

export async function readFiles(source: string, allowRefs: string[]): Promise<Files> {
  const login = toUrl(source);
  const warnings: Diagnostic[] = [];
  let bytesLeft = MAX_BYTES;

  async function load(from: URL, admit: (url: URL) => void): Promise<Parsed & { url: URL }> {
    admit(from);
    if (bytesLeft < 0) throw tooLarge(displayName(login));
    const { bytes, url } = isFile(from)
      ? { bytes: readLocal(from), url: from }
      : await (await import("./download.ts")).download({ url: from, login, admit });
    bytesLeft -= bytes.length;
    const [text, place] = [decodeText(bytes), displayName(from)];
    if (!isUtf8(bytes) && text.includes("\ufffd"))
      warnings.push({
        code: "encoding",
        message: "Some characters are not UTF-8 and are lost. Save it as UTF-8.",
        place,
      });
    return { ...(await parseText(text, place)), url };
  }

  const main = await load(login, () => {});
  const url = new URL(publicUrl(main.url));
  const root = recognise(main.value, displayName(login));
  const contents = new Map<string, Json | Problem>([[fileKey(url), root]]);
  if (!main.linked) return { url, root, contents, warnings };

  const admit = confine(url, allowRefs);
  // Files are read in turn: thousands at once would swamp a server.
  let turn: Promise<unknown> = Promise.resolve();
  async function readLinked(file: URL): Promise<Json> {
    if (contents.has(fileKey(file)) || contents.size > LIMITS.files) return null;
    const content = await load(file, admit).then(
      ({ value }) => value,
      (error: Problem) => error,
    );
    contents.set(fileKey(file), content);
    return content instanceof Error ? null : content;
  }
  await followLinks(url, root, (file) => (turn = turn.then(() => readLinked(file))) as Promise<Json>);
  await turn;
  if (bytesLeft < 0) throw tooLarge(displayName(login));
  if (contents.size > LIMITS.files)
    throw pastLimit(`The document has more than ${LIMITS.files} files`, displayName(login));
  return { url, root, contents, warnings };
}
