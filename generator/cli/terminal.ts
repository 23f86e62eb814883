import { styleText } from "node:util";

type Style = Parameters<typeof styleText>[0];
export type Span = string | { text: string; style: Style };
export type Line = Span | Span[];

export const styled = (style: Style, text: string): Span => ({ text, style });

// Controls but tab and line feed, and the marks that reorder text.
const UNPRINTABLE = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Spelt as JSON escapes, so that JSON passes through with its meaning intact. */
const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** All output passes here, so no document can send a terminal commands. `styleText` heeds NO_COLOR and pipes. */
export function print(lines: Line[], stream: NodeJS.WriteStream = process.stdout): void {
  const write = (span: Span): string =>
    typeof span === "string" ? printable(span) : styleText(span.style, printable(span.text), { stream });
  stream.write(lines.map((line) => `${[line].flat().map(write).join("")}\n`).join(""));
}

export const printAside = (lines: Line[]): void => print(lines, process.stderr);

export const printJson = (value: object): void => print([JSON.stringify(value, null, 2)]);
