import { own } from "../../../templates/model/json.ts";
import { variantsOf } from "../../../templates/model/plan/schema.ts";
import { clip } from "../../../templates/model/words.ts";
import type { Shape } from "../../lock/format.ts";
import { type Change, change, type Weight } from "./change.ts";

/** A spot among an action's inputs, with the alternatives that it allowed and that it allows. */
interface Spot {
  path: string;
  old: Shape[];
  now: Shape[];
}
type Finding = [weight: Weight, code: string, message: string];

/** Past this much work, a changed schema is reported for one more action, and not for all that share it. */
const THOROUGH_VISITS = 100_000;

const listed = (values: Iterable<string>): string => clip([...new Set(values)].join(", "), 160);
const typeOf = (shapes: Shape[]): string => [...new Set(shapes.map(({ type }) => type ?? "any"))].sort().join(" or ");
const covers = (now: Shape, old: Shape): boolean =>
  !now.type || now.type === old.type || (now.type === "number" && old.type === "integer");

function compareValues({ path, old, now }: Spot): Finding[] {
  const retyped = `input ${path} changed from ${typeOf(old)} to ${typeOf(now)}`;
  if (!old.every((was) => now.some((is) => covers(is, was)))) return [["breaking", "input-retyped", retyped]];
  const found: Finding[] = typeOf(old) === typeOf(now) ? [] : [["note", "input-widened", retyped]];
  const allowed = new Set(now.flatMap((shape) => shape.enum ?? []));
  const closed = old.filter((was) => now.every((is) => is.enum || !covers(is, was)));
  const lost = closed.flatMap((was) => was.enum ?? []).filter((value) => !allowed.has(value));
  const known = new Set(old.flatMap((shape) => shape.enum ?? []));
  const gained = [...allowed].filter((value) => !known.has(value));
  if (closed.some((was) => !was.enum))
    return [["breaking", "enum-narrowed", `input ${path} now takes only ${listed(allowed)}`]];
  if (lost.length > 0) found.push(["breaking", "enum-narrowed", `input ${path} no longer takes ${listed(lost)}`]);
  if (gained.length > 0) found.push(["note", "input-widened", `input ${path} also takes ${listed(gained)}`]);
  if (known.size > 0 && allowed.size === 0) found.push(["note", "input-widened", `input ${path} is no longer an enum`]);
  return found;
}

/** A property is required only if every alternative that is an object requires it. */
function membersOf(shapes: Shape[]): Map<string, { shapes: Shape[]; required: boolean }> {
  const objects = shapes.filter(({ type, properties }) => properties || type === "object");
  const members = new Map<string, { shapes: Shape[]; required: boolean }>();
  for (const { properties = {} } of objects)
    for (const [name, shape] of Object.entries(properties)) {
      const member = members.get(name) ?? {
        shapes: [],
        required: objects.every(({ required }) => required?.includes(name)),
      };
      member.shapes.push(shape);
      members.set(name, member);
    }
  return members;
}

function compareMembers({ path, old, now }: Spot): { found: Finding[]; inner: Spot[] } {
  const [was, is] = [membersOf(old), membersOf(now)];
  const found: Finding[] = [];
  const inner: Spot[] = [];
  // A value that has become free-form still takes all that it took.
  const open = path !== "" && now.some(({ type = "object", properties }) => type === "object" && !properties);
  for (const name of new Set([...was.keys(), ...is.keys()])) {
    const [before, after, at] = [was.get(name), is.get(name), path ? `${path}.${name}` : name];
    if (!after) found.push([open ? "note" : "breaking", "input-removed", `input ${at} was removed`]);
    else if (after.required && !before?.required)
      found.push(["breaking", "input-required", `input ${at} is ${before ? "now" : "new and"} required`]);
    else if (!before) found.push(["note", "input-added", `input ${at} is new`]);
    else if (before.required && !after.required) found.push(["note", "input-widened", `input ${at} is now optional`]);
    if (before && after) inner.push({ path: at, old: before.shapes, now: after.shapes });
  }
  for (const [part, suffix] of [
    ["items", "[]"],
    ["values", ".*"],
  ] as const) {
    const [before = [], after = []] = [old, now].map((shapes) => shapes.flatMap((shape) => shape[part] ?? []));
    if (before.length > 0 && after.length > 0) inner.push({ path: path + suffix, old: before, now: after });
  }
  return { found, inner };
}

type Shapes = Record<string, Shape>;

/** Compares the inputs of one action after another, at any depth. What has proved unchanged is not walked again. */
export function inputComparer(oldShapes: Shapes, shapes: Shapes): (key: string, old?: Shape, now?: Shape) => Change[] {
  const numbers = new Map<Shape, number>();
  function numberOf(shape: Shape): number | undefined {
    if (!numbers.has(shape)) numbers.set(shape, numbers.size);
    return numbers.get(shape);
  }
  const alternatives = (given: Shape[], shared: Shapes): Shape[] => [
    ...new Set(given.flatMap((shape) => variantsOf(shape, (name) => own(shared, name)) as Shape[])),
  ];
  const settled = new Set<string>();
  let visits = 0;

  return (key, old = {}, now = {}) => {
    const changes: Change[] = [];
    const seen = new Set<string>();
    const queue: Spot[] = [{ path: "", old: [old], now: [now] }];
    for (const next of queue) {
      const spot = { path: next.path, old: alternatives(next.old, oldShapes), now: alternatives(next.now, shapes) };
      const pair = `${spot.old.map(numberOf)}/${spot.now.map(numberOf)}`;
      if (seen.has(pair) || settled.has(pair)) continue;
      seen.add(pair);
      const found = compareValues(spot);
      if (found[0]?.[1] !== "input-retyped") {
        const members = compareMembers(spot);
        for (const finding of members.found) found.push(finding);
        for (const inner of members.inner) queue.push(inner);
      }
      for (const [weight, code, message] of found) changes.push(change(weight, code, message, key));
    }
    if (changes.length > 0) visits += seen.size;
    if (changes.length === 0 || visits > THOROUGH_VISITS) for (const pair of seen) settled.add(pair);
    return changes;
  };
}
