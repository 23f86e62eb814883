import { posix } from "node:path";
import { JSONPathEnvironment, JSONPathError, type JSONValue } from "json-p3";
import { writeJson } from "../../../templates/model/json.ts";
import { type Diagnostic, problem } from "../../base/problem.ts";
import { quote } from "../document/document.ts";
import { LIMITS } from "../document/limits.ts";
import type { Loaded } from "../document/load.ts";
import { fileKey } from "../document/location.ts";
import { linksOf } from "../document/parse.ts";
import { type Location, type Tree, treeOf } from "./edit.ts";
import { type Overlay, type OverlayAction, readOverlay } from "./read.ts";

/** JSONPath would take an exact number for an object, so it searches a twin whose numbers are doubles. */
interface Subject {
  file: Loaded;
  exact: Tree;
  searched: Tree;
}

const jsonPath = new JSONPathEnvironment({ maxRecursionDepth: LIMITS.depth + 2 });

const LONG_INTEGER = /-?\d{16,}/g;

/** A filter compares doubles, so it would also match a long number of the document that differs in its last digits. */
function refuseRounding(path: string, { exact }: Subject, action: OverlayAction): void {
  const wanted = path.replace(/'[^']*'|"[^"]*"/g, "").match(LONG_INTEGER);
  const present = wanted && writeJson(exact.at([])).match(LONG_INTEGER);
  const twin = present?.find((other) => wanted?.some((one) => one !== other && Number(one) === Number(other)));
  if (twin) throw problem("overlay", `JSONPath cannot tell this number from ${twin}. Select by index.`, action.place());
}

/** The distinct places that a JSONPath selects (RFC 9535). */
function select(path: string, subject: Subject, action: OverlayAction): Location[] {
  refuseRounding(path, subject, action);
  try {
    const locations = jsonPath.query(path, subject.searched.at([]) as JSONValue).locations();
    return [...new Map(locations.map((location) => [JSON.stringify(location), location])).values()];
  } catch (error) {
    if (!(error instanceof JSONPathError)) throw error;
    const advice = "It begins with $, and a name with other signs goes in brackets, as in $.paths['/pets'].";
    const message = `${quote(path)} is not valid JSONPath: ${error.message.replace(/\p{Cc}/gu, " ")}. ${advice}`;
    throw problem("overlay", message, action.place());
  }
}

/** Gives the JSONPath that matched nothing, if one did. */
function applyAction(action: OverlayAction, subject: Subject, strict: boolean): string | undefined {
  const refuse = (message: string) => problem("overlay", message, action.place());
  const targets = select(action.target, subject, action);
  const [source, second] = action.copy === undefined ? [] : select(action.copy, subject, action);
  if (targets.length === 0) return action.target;
  if (action.copy !== undefined && !source) return action.copy;
  if (second) throw refuse("`copy` matches several values, and must match one.");
  if (action.remove && targets.some(({ length }) => length === 0))
    throw refuse("The whole document cannot be removed.");
  for (const tree of [subject.exact, subject.searched]) {
    const value = source ? tree.at(source) : action.update;
    if (action.remove) tree.remove(targets);
    else if (value !== undefined) tree.update(targets, value, action, strict);
  }
  return undefined;
}

/** Among several documents, `extends` picks by address or else by file name. A single one may have moved since. */
function subjectsOf(overlay: Overlay, all: Subject[]): Subject[] {
  if (all.length === 1 || overlay.extends === undefined) return all;
  const meant = URL.canParse(overlay.extends, overlay.url.href) ? new URL(overlay.extends, overlay.url) : overlay.url;
  const sameAddress = all.filter(({ file }) => [file.source, file.url].some((url) => fileKey(url) === fileKey(meant)));
  if (sameAddress.length > 0) return sameAddress;
  const sameName = all.filter(({ file }) => posix.basename(file.source.pathname) === posix.basename(meant.pathname));
  if (sameName.length === 1) return sameName;
  throw problem("overlay", "`extends` names none of the documents. Name one, or leave it out for all.", overlay.name);
}

/** The documents' main files after each overlay in turn. */
export async function applyOverlays(mains: Loaded[], files: string[], warnings: Diagnostic[]): Promise<Loaded[]> {
  const all = mains.map((file) => ({ file, exact: treeOf(file.value, false), searched: treeOf(file.value, true) }));
  for (const file of files) {
    const overlay = await readOverlay(file);
    const subjects = subjectsOf(overlay, all);
    const aside = subjects.some(({ file }) => file.links.length > 0) ? " An overlay sees only the main file." : "";
    for (const action of overlay.actions) {
      const warn = (message: string) => warnings.push({ code: "overlay-unused", message, place: action.place() });
      const unmatched = subjects.map((subject) => applyAction(action, subject, overlay.strict));
      if (!unmatched.includes(undefined)) warn(`${quote(unmatched[0] ?? "")} matches nothing.${aside}`);
      else if (!action.remove && action.update === undefined && action.copy === undefined)
        warn("This action does nothing. Give it `update`, `copy` or `remove: true`.");
    }
  }
  return all.map(({ file, exact }) => ({ ...file, value: exact.at([]), links: linksOf(exact.at([]), file.name) }));
}
