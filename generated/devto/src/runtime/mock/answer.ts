import type { Json } from "../../model/json.ts";
import { Refusal } from "../../model/refusal.ts";
import { clip } from "../../model/words.ts";

/** A success, before it is encoded. */
export interface Answer {
  json?: Json;
  headers?: Record<string, string>;
}

/** Naming a few ids that do exist saves the turn that a list would cost. */
export function notFound(noun: string, id: string, others: string[] = []): Refusal {
  const hint = others.length > 0 ? ` Try ${others.slice(0, 3).join(", ")}.` : "";
  return new Refusal(`No ${clip(id, 80)} in ${noun}.${hint}`, { status: 404 });
}
