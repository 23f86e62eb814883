import type { Json, JsonObject } from "../../../templates/model/json.ts";
import type { Diagnostic, Problem } from "../../base/problem.ts";
import { LIMITS, MAX_BYTES, pastLimit, tooLarge } from "./limits.ts";
import { type Loaded, loadFile } from "./load.ts";
import { confine, fileKey, publicUrl } from "./location.ts";
import type { Login } from "./login.ts";
import { recognise } from "./recognise.ts";
import { type Addresses, addressBook } from "./self.ts";

/** All the files of a document. */
export interface Files extends Pick<Addresses, "locate"> {
  /** Of the root file, after redirects and without credentials or query. */
  url: URL;
  root: JsonObject;
  /** By `fileKey`. A file that could not be read matters only if an operation needs it. */
  contents: Map<string, Json | Problem>;
  warnings: Diagnostic[];
}

/** A main file with all that its `$ref`s lead to. They may lead to the API's other main files, which are in `mains`. */
export async function readFiles(main: Loaded, mains: Loaded[], login: Login, allowRefs: string[]): Promise<Files> {
  const url = new URL(publicUrl(main.url));
  const root = recognise(main.value, main.name);
  const contents = new Map<string, Json | Problem>([[fileKey(url), root]]);
  const { register, locate } = addressBook();
  const files = { url, root, contents, locate, warnings: [...main.warnings] };
  if (main.links.length === 0) return files;

  for (const other of mains) register(other.url, other.value);
  register(url, root);
  const linksOf = ({ links }: Loaded, base: URL): URL[] =>
    links.flatMap((link) => locate(link, base.href) ?? []).filter(({ protocol }) => /^(file|https?):$/.test(protocol));
  const admit = confine(url, allowRefs);
  let { size } = main;

  async function readLinked(file: URL): Promise<URL[]> {
    if (contents.has(fileKey(file)) || contents.size > LIMITS.files || size > MAX_BYTES) return [];
    const loaded =
      mains.find((other) => fileKey(other.url) === fileKey(file)) ??
      (await loadFile(file, login, admit).catch((error: Problem) => error));
    contents.set(fileKey(file), loaded instanceof Error ? loaded : loaded.value);
    if (loaded instanceof Error) return [];
    size += loaded.size;
    files.warnings.push(...loaded.warnings);
    register(file, loaded.value);
    return linksOf(loaded, file);
  }
  const waiting = new Map<string, URL>();
  function meet(links: URL[]): void {
    for (const link of links) if (!contents.has(fileKey(link))) waiting.set(fileKey(link), link);
  }
  meet(linksOf(main, url));
  while (waiting.size > 0) {
    const batch: URL[] = [];
    for (const link of waiting.values()) if (batch.push(link) === LIMITS.requests) break;
    meet((await Promise.all(batch.map(readLinked))).flat());
    for (const link of batch) waiting.delete(fileKey(link));
  }
  if (size > MAX_BYTES) throw tooLarge(main.name);
  if (contents.size > LIMITS.files) throw pastLimit(`The document has more than ${LIMITS.files} files`, main.name);
  return files;
}
