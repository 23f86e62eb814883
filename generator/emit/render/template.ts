import { readFileSync } from "node:fs";
import { join } from "node:path";
import Handlebars from "handlebars";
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

const helpers = { text: markdownText, figure };

/** Fills in `templates/NAME.hbs`. Nothing is escaped unless the template says so: only the README holds a document's text. */
export const fill = (name: string, values: object = {}): string =>
  Handlebars.compile(readTemplate(`server/${name}.hbs`), { noEscape: true })(values, { helpers });
