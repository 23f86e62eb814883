import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { type Diagnostic, Problem, problem } from "../../base/problem.ts";
import { decodeText } from "../../base/text.ts";
import { MAX_BYTES, tooLarge } from "./limits.ts";
import { displayName, isFile, pathOf } from "./location.ts";
import type { Login } from "./login.ts";
import { type Parsed, parseText } from "./parse.ts";

/** One file, read and parsed. */
export interface Loaded extends Parsed {
  /** What was asked for. */
  source: URL;
  /** Where redirects led. */
  url: URL;
  /** What messages call it. */
  name: string;
  /** In bytes. */
  size: number;
  warnings: Diagnostic[];
}

export function readLocal(url: URL): Buffer {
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

/** `admit` throws if the file, or a place that a redirect leads to, may not be read. */
export async function loadFile(source: URL, login: Login, admit: (url: URL) => void = () => {}): Promise<Loaded> {
  admit(source);
  const { bytes, url } = isFile(source)
    ? { bytes: readLocal(source), url: source }
    : await (await import("./download.ts")).download(source, login, admit);
  const [text, name] = [decodeText(bytes), displayName(source)];
  const message = "Some characters are not UTF-8 and are lost. Save the file as UTF-8.";
  const warnings = !isUtf8(bytes) && text.includes("\ufffd") ? [{ code: "encoding", message, place: name }] : [];
  return { ...(await parseText(text, name)), source, url, name, size: bytes.length, warnings };
}
