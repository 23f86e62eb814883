import { figure } from "../base/numbers.ts";
import { type Line, type Span, styled } from "./terminal.ts";

/** Amounts on the scale of the table's largest: what is paid, within what would have been. */
interface Bar {
  paid: number;
  whole?: number;
}

export interface Row {
  /** A name, then figures. */
  cells: (string | number)[];
  bar?: Bar;
  total?: boolean;
}

const BAR_WIDTH = 24;

export function table(heading: string[], rows: Row[]): Line[] {
  const texts = rows.map(({ cells }) => cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
  const widths = heading.map((name, column) =>
    texts.reduce((width, cells) => Math.max(width, cells[column]?.length ?? 0), name.length),
  );
  const align = (cells: string[]): string =>
    cells.map((cell, column) => cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0)).join("  ");
  const largest = rows.reduce((most, { bar }) => Math.max(most, bar?.paid ?? 0, bar?.whole ?? 0), 1);
  return [
    styled("dim", align(heading)),
    ...rows.map(({ bar, total }, index) => {
      const text = align(texts[index] ?? []);
      return [total ? styled("bold", text) : text, ...(bar ? draw(bar, largest) : [])];
    }),
  ];
}

function draw({ paid, whole = paid }: Bar, largest: number): Span[] {
  const length = (amount: number): number => Math.ceil((amount / largest) * BAR_WIDTH);
  const saved = Math.max(0, length(whole) - length(paid));
  return ["  ", styled("green", "█".repeat(length(paid))), styled("dim", "░".repeat(saved))];
}
