import type { JsonObject } from "../json.ts";

/** The controls that shape a result. An absent one means the default, or with a cursor, the same as before. */
export interface View {
  detail_level?: "summary" | "full";
  limit?: number;
  fields?: string[];
  where?: JsonObject;
}
