import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { unescape as decode } from "node:querystring";
import { fileURLToPath, pathToFileURL } from "node:url";
import { problem } from "../../base/problem.ts";

export const isWeb = (source: string): boolean => /^https?:\/\//i.test(source);

export const isFile = (url: URL): boolean => url.protocol === "file:";

export function toUrl(source: string): URL {
  if (!isWeb(source) && !source.startsWith("file:///")) return pathToFileURL(source);
  if (!URL.canParse(source)) throw problem("unreadable", "The document's address is not a valid URL.");
  return new URL(source);
}

/** Without credentials, query or fragment. */
export const publicUrl = (url: URL): string => `${url.protocol}//${url.host}${url.pathname}`;

/** The same for every spelling of a file's URL. */
export const fileKey = (url: URL): string => decode(publicUrl(url) + url.search);

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** What messages call a file. */
export function displayName(url: URL): string {
  if (!isFile(url)) return publicUrl(url);
  const path = pathOf(url);
  return (isInside(process.cwd(), path) && relative(process.cwd(), path)) || path;
}

export function pathOf(url: URL): string {
  try {
    return fileURLToPath(url);
  } catch {
    throw problem("unreadable", "This is not the address of a local file.", publicUrl(url));
  }
}

/** Where a path leads once links are followed, even if its end is missing. */
function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = dirname(path);
    return parent === path ? path : resolve(realPath(parent), relative(parent, path));
  }
}

/** Makes the check that keeps a `$ref` within the document's origin or folders, and what the user allows. */
export function confine(root: URL, allowed: string[]): (url: URL) => void {
  const origins = [...allowed.filter(isWeb).map(toUrl), root].map((url) => url.origin);
  const own = isFile(root) ? [process.cwd(), dirname(pathOf(root))] : [];
  const folders = [...own, ...allowed.filter((entry) => !isWeb(entry))].map((folder) => realPath(resolve(folder)));
  return (url) => {
    const path = isFile(url) ? realPath(pathOf(url)) : undefined;
    if (path ? folders.some((folder) => isInside(folder, path)) : isWeb(url.href) && origins.includes(url.origin))
      return;
    const message = path
      ? "It is outside the working and document folders. Allow its folder with --allow-refs."
      : "It is on another origin. Allow that origin with --allow-refs.";
    throw problem("forbidden-ref", message, displayName(url));
  };
}
