import type { JsonObject } from "../json.ts";
import type { Schema } from "../plan/schema.ts";

/** The controls that shape a result. An absent one means the default, or with a cursor, the same as before. */
export interface View {
  detail_level?: "summary" | "full";
  limit?: number;
  fields?: string[];
  where?: JsonObject;
}

export interface Controls extends View {
  cursor?: string;
  preview?: boolean;
  confirm?: string;
  undo?: string;
}

export const CONTROLS: Record<keyof Controls, Schema> = {
  detail_level: { type: "string", enum: ["summary", "full"] },
  limit: { type: "integer", minimum: 1 },
  cursor: { type: "string" },
  fields: { type: "array", items: { type: "string" } },
  where: { type: "object" },
  preview: { type: "boolean" },
  confirm: { type: "string" },
  undo: { type: "string" },
};

export const isControl = (name: string): name is keyof Controls => Object.hasOwn(CONTROLS, name);

/** Whether the name can mean something else at the top level, so that such an input goes inside `params`. */
export const isReserved = (name: string): boolean => name === "action" || name === "params" || isControl(name);

export const shownName = (name: string): string => (isReserved(name) ? `params.${name}` : name);
