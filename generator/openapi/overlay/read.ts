import { LineCounter, type Node, parseDocument } from "yaml";
import { isObject, type Json, type JsonObject } from "../../../templates/model/json.ts";
import { didYouMean } from "../../../templates/model/suggest.ts";
import { problem } from "../../base/problem.ts";
import { decodeText } from "../../base/text.ts";
import { quote } from "../document/document.ts";
import { readLocal } from "../document/load.ts";
import { displayName, isFile, toUrl } from "../document/location.ts";
import { parseText } from "../document/parse.ts";
import { isTrue, textOf } from "../document/part.ts";

/** The Overlay Specification's "Action Object". It has one of `remove`, `update` and `copy`, or does nothing. */
export interface OverlayAction {
  target: string;
  remove: boolean;
  update?: Json;
  copy?: string;
  /** `file:line`. */
  place(): string;
}

export interface Overlay {
  url: URL;
  name: string;
  /** The document that it was written for, as a URL relative to the overlay. */
  extends?: string;
  /** Since 1.1, a value cannot replace one of another kind. */
  strict: boolean;
  actions: OverlayAction[];
}

const OVERLAY_KEYS = ["overlay", "info", "extends", "actions"];
const ACTION_KEYS = ["target", "description", "update", "copy", "remove"];

/** Finds the line of a value. The text is parsed for that only when a message needs it. */
function locator(text: string, name: string): (...path: (string | number)[]) => string {
  const lineCounter = new LineCounter();
  let parsed: ReturnType<typeof parseDocument> | undefined;
  return (...path) => {
    parsed ??= parseDocument(text.replace(/\r(?!\n)/g, "\n"), { lineCounter, uniqueKeys: false, logLevel: "error" });
    const offset = (parsed.getIn(path, true) as Node | undefined)?.range?.[0];
    return offset === undefined ? name : `${name}:${lineCounter.linePos(offset).line}`;
  };
}

/** A misspelt key would leave a correction undone. */
function refuseUnknownKeys(node: JsonObject, known: string[], place: (key: string) => string): void {
  const key = Object.keys(node).find((each) => !known.includes(each) && !each.startsWith("x-"));
  if (key === undefined) return;
  const advice = didYouMean(key, known) || ` The keys here are ${known.join(", ")}.`;
  throw problem("overlay", `Unknown key ${quote(key)}.${advice}`, place(key));
}

function readAction(node: Json, place: () => string): OverlayAction {
  const refuse = (message: string) => problem("overlay", message, place());
  if (!isObject(node)) throw refuse("An action is an object with a `target`.");
  refuseUnknownKeys(node, ACTION_KEYS, place);
  const { target, update, copy, remove = false } = node;
  if (typeof target !== "string") throw refuse("An action needs a `target`, which is a JSONPath such as $.info.");
  if (!isTrue(remove) && !/^(false|no)$/i.test(String(remove))) throw refuse("`remove` is true or false.");
  if (isTrue(remove)) return { target: target.trim(), remove: true, place };
  if (copy !== undefined && typeof copy !== "string") throw refuse("`copy` is the JSONPath of the value to copy.");
  if (copy !== undefined && update !== undefined) throw refuse("An action has `update` or `copy`, not both.");
  return { target: target.trim(), remove: false, update, copy: copy?.trim(), place };
}

export async function readOverlay(file: string): Promise<Overlay> {
  const url = toUrl(file);
  const name = displayName(url);
  if (!isFile(url)) throw problem("overlay", "An overlay is a local file. Download this one first.", name);
  const bytes = readLocal(url);
  const text = decodeText(bytes);
  const locate = locator(text, name);
  if (text.includes("\ufffd") && !bytes.includes("\ufffd"))
    throw problem("encoding", "Some characters are not UTF-8. Save the file as UTF-8.", name);
  const { value: root } = await parseText(text, name, { exact: true });
  const version = isObject(root) ? textOf(root.overlay) : undefined;
  if (!isObject(root) || version === undefined)
    throw problem("overlay", "This is not an OpenAPI Overlay: it has no `overlay` version at the top.", name);
  if (!/^1(\.[01](\.|$)|$)/.test(version))
    throw problem("version", `Overlay ${quote(version)} is not supported; 1.0 and 1.1 are.`, locate("overlay"));
  refuseUnknownKeys(root, OVERLAY_KEYS, locate);
  if (!Array.isArray(root.actions) || root.actions.length === 0)
    throw problem("overlay", "An overlay needs a list of `actions`.", locate("actions"));
  const actions = root.actions.map((node, at) => readAction(node, () => locate("actions", at)));
  return { url, name, extends: textOf(root.extends), strict: version.startsWith("1.1"), actions };
}
