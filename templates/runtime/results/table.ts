import { clip } from "../../model/words.ts";
import { inCell, inline } from "./cells.ts";

export interface Column {
  name: string;
  cells: string[];
  /** A longer cell is cut to this many characters. */
  width?: number;
  /** Its timestamps are cut to the day. */
  byDay?: boolean;
}

export const isConstant = ({ cells }: Column): boolean =>
  cells.length > 1 && cells[0] !== "" && cells.every((cell) => cell === cells[0]);

/** An id or a link is of no use once cut, so it gets more room than prose. */
export const fitted = (cell: string, width = Number.POSITIVE_INFINITY): string =>
  cell.length <= width || (cell.length <= 500 && /^[!-+--~]+$/.test(cell)) ? cell : clip(cell, width);

export const isCut = ({ cells, width }: Column): boolean => cells.some((cell) => fitted(cell, width) !== cell);

function statement({ name, cells: [cell = ""], width }: Column): string {
  const value = inline(fitted(cell, width));
  return `${inline(name)}=${/, |=/.test(value) ? JSON.stringify(value) : value}`;
}

/** A Markdown table without padding, under a line that states its constant columns once. */
export function tableText(columns: Column[]): string {
  const constant = columns.every(isConstant) ? [] : columns.filter(isConstant);
  const varying = columns.filter((column) => !constant.includes(column));
  const line = (cell: (column: Column) => string): string => varying.map(cell).join("|");
  return [
    ...(constant.length > 0 ? [`all: ${constant.map(statement).join(", ")}`] : []),
    line(({ name }) => inCell(name)),
    line(() => "-"),
    ...(varying[0]?.cells ?? []).map((_, row) =>
      line(({ cells, width }) => inCell(fitted(cells[row] ?? "", width).trimEnd())),
    ),
  ].join("\n");
}
