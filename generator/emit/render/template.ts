import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
import { memoised } from "../../../templates/model/memo.ts";
import { clip } from "../../../templates/model/words.ts";
import { figure } from "../../base/numbers.ts";
import { TEMPLATES } from "../../base/package.ts";
import { withLf } from "../../lock/folder.ts";

export const readTemplate = (path: string): string => withLf(readFileSync(join(TEMPLATES, path), "utf8"));

/** A document's text as one line without control characters. */
export const plainLine = (text: string, length = 300): string => clip(text.replace(/[\p{Cc}\p{Cf}]/gu, " "), length);

/** The same, with nothing in it that Markdown would take for markup, a link or the end of a table cell. */
const markdownText = (text = ""): string =>
  plainLine(text).replace(
    /[\\`*[\]<>|~&$#@]|(?<![a-z\d])_|_(?![a-z\d])|:(?=\/\/)|(?<=www)\.|^[-+=]|(?<=^\d+)[.)]/gi,
    "\\$&",
  );

/** A run of backticks that the text cannot close. */
const fenceFor = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));

function inlineCode(text: string): string {
  const line = plainLine(text, 4000);
  const [fence, gap] = [fenceFor(line, 1), line.includes("`") ? " " : ""];
  return fence + gap + line + gap + fence;
}

function codeBlock(text: string, language: string): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text.replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, " ").trimEnd()}\n${fence}`;
}

const helpers = { text: markdownText, code: inlineCode, block: codeBlock, figure };

const compiled = memoised((name: string) => Handlebars.compile(readTemplate(`server/${name}.hbs`), { noEscape: true }));

/** Fills in `templates/server/NAME.hbs`. A template must pass a document's text through one of the helpers. */
export const fill = (name: string, values: object = {}): string => compiled(name)(values, { helpers });
