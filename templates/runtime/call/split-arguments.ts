import { CONTROLS, type Controls, isControl } from "../../model/definitions/controls.ts";
import { isObject, type Json, type JsonObject, own, writeJson } from "../../model/json.ts";
import { isHandle } from "../handles/handles.ts";
import { conform, decoded, WrongCall } from "./conform.ts";

// Clients add these to every call, whatever the tool declares.
const CLIENT_EXTRAS = new Set(["wait_for_previous", "task_progress", "toolCallId", "_meta"]);
const DEEPEST = 100;

const isOurHandle = (name: string, value: Json): boolean =>
  (name === "cursor" || name === "confirm" || name === "undo") && isHandle(name, value);

/** A strict client sends every declared argument, with null for those not meant. Its nulls must clear nothing. */
export function withoutFillers(args: JsonObject, declared: string[]): JsonObject {
  const isStrict = declared.every((name) => Object.hasOwn(args, name)) && declared.some((name) => args[name] === null);
  if (!isStrict) return args;
  const filled = Object.entries(args).filter(([name]) => declared.includes(name) && name !== "params");
  const others = Object.entries(args).filter(([name]) => !declared.includes(name) || name === "params");
  return { ...(withoutNulls(Object.fromEntries(filled)) as JsonObject), ...Object.fromEntries(others) };
}

function withoutNulls(value: Json, depth = 0): Json {
  if (depth > DEEPEST) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth + 1));
  if (!isObject(value)) return value;
  const members = Object.entries(value).filter(([, member]) => member !== null);
  return Object.fromEntries(members.map(([key, member]) => [key, withoutNulls(member, depth + 1)]));
}

/**
 * Parts a call's arguments, from the top level and from `params`, into our controls and the action's inputs. A name
 * that is both means the input inside `params`, and with `inputsWin` at the top level too.
 */
export function splitArguments(
  args: JsonObject,
  isInput: (name: string) => boolean,
  inputsWin = false,
): [Controls, JsonObject] {
  const { params, ...top } = args;
  const inner = decoded((params !== "null" && params) || {});
  if (!isObject(inner)) throw new WrongCall("params must be a JSON object.");
  const controls = new Map<string, Json>();
  const inputs = new Map<string, Json>();

  function sort(name: string, value: Json, inside: boolean): void {
    checkArrivedWhole(value, name);
    if (CLIENT_EXTRAS.has(name) && !isInput(name)) return;
    // Whoever asks for a preview must be able to rely on nothing being sent.
    const isPreview = name === "preview" && (String(value) !== "false" || Object.hasOwn(inner as JsonObject, name));
    const forUs =
      isControl(name) && (isOurHandle(name, value) || !(isInput(name) && (inside || (inputsWin && !isPreview))));
    const into = forUs ? controls : inputs;
    const earlier = into.get(name) ?? null;
    if (earlier !== null && value !== null && writeJson(earlier) !== writeJson(value))
      throw new WrongCall(`${name} is given twice, with different values.`);
    into.set(name, earlier ?? value);
  }
  for (const [level, inside] of [
    [top, false],
    [inner, true],
  ] as const)
    for (const [name, value] of Object.entries(level)) {
      // A signature shows a reserved name as `params.NAME`, and a model may spell it just so.
      const spelt = name.startsWith("params.") && !isInput(name);
      sort(spelt ? name.slice("params.".length) : name, value, spelt || inside);
    }
  return [readControls(controls), Object.fromEntries(inputs)];
}

function readControls(given: Map<string, Json>): Controls {
  const entries = [...given].flatMap(([name, value]) => {
    if (value === null || value === "") return [];
    const listed = name === "fields" && typeof value === "string" && !value.includes("[");
    const plain = listed ? value.trim().split(/\s*,\s*/) : value;
    return [[name, conform(plain, own(CONTROLS, name) ?? {}, { path: name, lookup: () => undefined })]];
  });
  return Object.fromEntries(entries);
}

// The protocol's JSON parser has already rounded a long number, so sending it on would name another record.
function checkArrivedWhole(value: Json, name: string, depth = 0): void {
  if (typeof value === "number" && Number.isInteger(value) && !Number.isSafeInteger(value))
    throw new WrongCall(`${name} holds a number too long to arrive exactly. Give it as a string of digits.`);
  if (depth > DEEPEST) throw new WrongCall(`${name} is nested more than ${DEEPEST} deep.`);
  if (Array.isArray(value) || isObject(value))
    for (const child of Object.values(value)) checkArrivedWhole(child, name, depth + 1);
}
