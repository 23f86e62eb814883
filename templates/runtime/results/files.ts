import { existsSync } from "node:fs";
import { lstat, mkdir, mkdtemp, readdir, rm, rmdir, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, parse, resolve } from "node:path";
import { readVariable, variableName } from "../../model/environment.ts";
import { Refusal } from "../../model/refusal.ts";
import { type Result, textResult } from "../contract/result.ts";
import type { Handles } from "../handles/handles.ts";
import type { Reply } from "../http/message.ts";
import type { Presentation } from "./presentation.ts";

type Download = NonNullable<Reply["file"]>;

interface KeptFile {
  mimeType: string;
  blob: string;
}

/** What models can see, up to a size that clients accept. */
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;
const LARGEST_IMAGE = 750_000;

/** A name that is harmless on every system: no folders, no hidden file, no device. */
async function safeName(given: string, mimeType: string): Promise<string> {
  const plain = (given.split(/[\\/]/).at(-1) ?? "").replace(/[^\p{L}\p{N}._-]+/gu, "_").replace(/^[._-]+|\.+$/g, "");
  const { name, ext } = parse(
    [...plain]
      .slice(-60)
      .join("")
      .replace(/^[._-]+/, "") || "download",
  );
  const { default: mime } = await import("mime/lite");
  const ending = ext || `.${mime.getExtension(mimeType) ?? "bin"}`;
  return `${name.replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, "$1_")}${ending}`;
}

const PRIVATE_PREFIX = "mcp-downloads-";
/** A download outlives its server, since someone may still want to open it. */
const KEPT_MS = 24 * 3600 * 1000;

/** Removes the old downloads in one of this user's private folders, and the folder once it is old and empty. */
async function clean(folder: string): Promise<void> {
  const isOld = ({ mtimeMs }: { mtimeMs: number }): boolean => Date.now() - mtimeMs > KEPT_MS;
  const stats = await lstat(folder);
  if (!stats.isDirectory() || stats.uid !== (process.getuid?.() ?? stats.uid)) return;
  for (const name of await readdir(folder)) {
    const file = await lstat(join(folder, name));
    if (file.isFile() && isOld(file)) await rm(join(folder, name));
  }
  if (isOld(stats)) await rmdir(folder);
}

let privateFolder: string | undefined;

/** This process's folder. Another server may be cleaning too, so a failure to clean is no error. */
async function cleanedPrivateFolder(): Promise<string> {
  const names = (await readdir(tmpdir()).catch(() => [])).filter((name) => name.startsWith(PRIVATE_PREFIX));
  await Promise.allSettled(names.map((name) => clean(join(tmpdir(), name))));
  if (!privateFolder || !existsSync(privateFolder)) privateFolder = await mkdtemp(join(tmpdir(), PRIVATE_PREFIX));
  return privateFolder;
}

async function save(bytes: Uint8Array, file: string, chosen: string | undefined): Promise<string> {
  const folder = resolve(chosen ?? (await cleanedPrivateFolder()));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const { name, ext } = parse(file);
  for (let copy = 1; ; copy++) {
    const path = join(folder, copy === 1 ? file : `${name}-${copy}${ext}`);
    try {
      await writeFile(path, bytes, { flag: "wx", mode: 0o600 });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
    }
  }
}

/** An image as itself; any other file as a path, or for a remote caller as a resource. */
export async function presentFile(
  presentation: Presentation,
  { bytes, mediaType, name: given }: Download,
): Promise<Result> {
  const mimeType = /^[\w.+-]+\/[\w.+-]+/.exec(mediaType)?.[0].toLowerCase() ?? "application/octet-stream";
  const base64 = (): string => Buffer.from(bytes).toString("base64");
  const size = bytes.length;
  if (IMAGE.test(mimeType) && size <= LARGEST_IMAGE) return { content: [{ type: "image", data: base64(), mimeType }] };

  const name = await safeName(given ?? presentation.key.replace(".", "-"), mimeType);
  const variable = variableName(presentation.name, "download_dir");
  const about = `${mimeType}, ${size} bytes`;
  try {
    if (!presentation.caller.remote)
      return textResult(`Saved (${about}): ${await save(bytes, name, readVariable(presentation.env, variable))}`);
    const handle = await presentation.handles.issue("file", { mimeType, blob: base64() } satisfies KeptFile);
    const uri = `download://${handle}/${encodeURIComponent(name)}`;
    return { content: [{ type: "resource_link", uri, name, mimeType, size }] };
  } catch (error) {
    const cause =
      error instanceof Refusal ? error.message : `${(error as NodeJS.ErrnoException).code}. Check ${variable}.`;
    throw new Refusal(`The API sent a file (${about}), but it could not be kept: ${cause}`);
  }
}

/** The download behind a resource link, for the caller who was given it. */
export const readFile = (handles: Handles, uri: string): Promise<KeptFile | undefined> =>
  handles.read<KeptFile>("file", /^download:\/\/(\w+)\//.exec(uri)?.[1] ?? "");
