// Text that names its values line by line: YAML, event streams, JSON Lines, INI and .env files, logs and forms.
import { type Json, parseJson, writeJson } from "../../model/json.ts";
import { MARK } from "../http/secrets.ts";
import { holdsSecret, mask, withoutCopiesOf } from "./mask.ts";
import type { Reason, Rules } from "./rules.ts";

/** A name that begins its line, after any indentation and list dashes. Its value is the rest of the line. */
const LEADING = /^([ \t]*(?:- +)*)(?:export )?["']?([\p{L}_][\p{L}\p{N}_.\- ]{0,63}?)["']? ?(:(?=\s|$)| *=)[ \t]*/u;
/** A name anywhere in a line, and the value that follows it. */
const NAME = /(?<![\p{L}\p{N}_][.-]?)([\p{L}_][\p{L}\p{N}_.-]{0,99})\\?["']? ?[=:] ?/gu;
const VALUE = /\\"[^"]*"|"(?:[^"\\]|\\.)*"?|'[^']*'?|[[{].*|(?:(?:Bearer|Basic) )?[^\s,;&}"]+/y;
/** After `name: `, a value may have several words. It runs up to a separator or the next name. */
const WORDS = /[^\s"'[{,;}]+(?: (?![\w.-]{1,99}[=:])[^\s,;}]+){0,20}/y;
/** What stands for a value in a template or in code, and is none. */
const REFERENCE = /^(?:\$\{|\{|\[\]|\$[A-Z_]+$|[\w.]+\((?:.*\);?|\w*)$|=|(?:await|new) |process\.env\b|os\.environ\b)/;
/** In a line of a program, only what is quoted can be a secret. */
const isCode = (line: string): boolean => /[;{]$/.test(line.slice(-1)) && /[=:] /.test(line);

const unquoted = (value: string): string => value.trim().replace(/^\\?(["'])(.*?)\\?\1,?$/s, "$2");

/** A name that a line has opened. Lines that are indented further belong to it. */
interface Parent {
  indent: number;
  path: string;
  reason?: Reason;
  /** Its value is hidden whole, so those lines are left out. */
  isHidden?: boolean;
  /** For a `name: DB_PASSWORD` line: why the `value` beside it is hidden. */
  names?: Reason;
}

export function maskLines(text: string, rules: Rules, sparesProse = false): string {
  const found: Json[] = [];
  const parents: Parent[] = [];
  let section = "";
  let inCode = false;

  function hides(written: string, reason: Reason | undefined): boolean {
    if (inCode && reason !== "listed" && !/^\\?["'`]/.test(written)) return false;
    const value = unquoted(written);
    if (!reason || value === "" || value === MARK || (reason !== "listed" && REFERENCE.test(value))) return false;
    if (!holdsSecret(value, reason, sparesProse)) return false;
    found.push(value);
    return true;
  }

  function maskPairs(line: string, above: string): string {
    let [masked, done] = ["", 0];
    for (const { 0: head, 1: name = "", index } of line.matchAll(NAME)) {
      const reason = index < done ? undefined : rules(name, above + name);
      if (!reason) continue;
      VALUE.lastIndex = index + head.length;
      // A sentence shows only in what follows the first word.
      const isProse = sparesProse && !holdsSecret(line.slice(VALUE.lastIndex, VALUE.lastIndex + 200), reason, true);
      WORDS.lastIndex = VALUE.lastIndex;
      const words = reason === "listed" && head.endsWith(": ") ? WORDS.exec(line) : null;
      const [value = ""] = words ?? VALUE.exec(line) ?? [];
      if (isProse || !hides(value, reason)) continue;
      masked += line.slice(done, index + head.length) + MARK;
      done = index + head.length + value.length;
    }
    return masked + line.slice(done);
  }

  /** JSON that ends a line is masked as JSON, and anything else pair by pair. */
  function maskRest(rest: string, above: string): string {
    const start = rest.search(/\{|\[\s*\{/);
    if (start < 0 || !/[}\]]\s*$/.test(rest.slice(-20))) return maskPairs(rest, above);
    let json: Json;
    try {
      json = parseJson(rest.slice(start));
    } catch {
      return maskPairs(rest, above);
    }
    const before = maskPairs(`${rest.slice(0, start)}{…}`, above);
    if (!before.endsWith("{…}")) return before;
    const masked = mask(json, { rules: (name, path) => rules(name, above + path), sparesProse });
    return before.slice(0, -3) + (masked === json ? rest.slice(start) : writeJson(masked));
  }

  /** Gives undefined for a line that is part of a hidden value. */
  function maskLine(line: string, next = ""): string | undefined {
    if (line.trim() === "") return line;
    inCode = isCode(line);
    const [head = "", lead = /^[ \t]*(?:- +)*/.exec(line)?.[0] ?? "", name, sign] = LEADING.exec(line) ?? [];
    let sibling: Parent | undefined;
    while ((parents.at(-1)?.indent ?? -1) >= lead.length) sibling = parents.pop();
    const parent = parents.at(-1);
    if (parent?.isHidden) return undefined;
    section = /^\[([\w. -]+)\]\s*$/.exec(line)?.[1]?.concat(".") ?? section;
    const above = parent ? `${parent.path}.` : section;
    if (name === undefined) return hides(line.slice(lead.length), parent?.reason) ? lead + MARK : maskRest(line, above);

    const [path, rest] = [above + name, line.slice(head.length)];
    const namedBy = (text: string): Reason | undefined => rules(unquoted(text), above + unquoted(text));
    const [, indent, below = ""] = /^( *)(?:name|key): (.*)/i.exec(next) ?? [];
    const before = lead.includes("-") ? undefined : sibling?.names;
    const after = indent?.length === lead.length ? namedBy(below) : undefined;
    const names = /^(?:name|key)$/i.test(name) ? namedBy(rest) : (before ?? after);
    const reason = rules(name, path) ?? (/^value$/i.test(name) ? (parent?.reason ?? names) : undefined);
    const opens = /^(?:[|>][+\d-]*|[[{]|&\S+|)\s*$/.test(rest) && sign === ":";
    const isHidden = opens ? reason === "listed" || reason === "marked" || (!!reason && /^[|>]/.test(rest)) : false;
    // After `=`, more pairs may follow on the line.
    const isOneOfSeveral = sign !== ":" && /[\s&;,][\w.-]{1,64}=/.test(rest);
    const isWhole = isHidden || (!opens && !isOneOfSeveral && hides(rest, reason));
    parents.push({
      indent: lead.length,
      path,
      reason: opens ? reason : undefined,
      isHidden: isWhole && sign === ":",
      names,
    });
    if (isWhole) return `${head.trimEnd()}${sign === ":" || head.endsWith(" ") ? " " : ""}${MARK}`;
    return sign === ":" && !name.includes(" ") ? head + maskRest(rest, `${path}.`) : maskRest(line, above);
  }

  const lines = text.split(/(?<=\n)/).map((line, at, all) => {
    const content = line.replace(/\r?\n$/, "");
    return maskLine(content, all[at + 1])?.concat(line.slice(content.length)) ?? "";
  });
  // YAML's `*name` stands for the value that is written after `&name`.
  const aliases = new Set(found.filter((value) => String(value).startsWith("*")));
  const joined = lines.join("");
  const anchored =
    aliases.size === 0
      ? joined
      : joined.replace(/(?<=[:-] )&(\S+) .*/g, (all, name) => (aliases.has(`*${name}`) ? MARK : all));
  return withoutCopiesOf(found, anchored) as string;
}
