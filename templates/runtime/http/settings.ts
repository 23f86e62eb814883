import type { Environment } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { type Setting, settingsIn } from "../../model/settings/settings.ts";

export type { Setting };

export interface WireSettings {
  /** Seconds for one request, its retries and redirects included. */
  timeout: Setting<number>;
  /** Megabytes in one reply or upload. */
  size: Setting<number>;
  uploads: Setting<string | undefined>;
}

export function readWireSettings(index: PlanIndex, env: Environment): WireSettings {
  const read = settingsIn(index.name, env);
  return { timeout: read("TIMEOUT"), size: read("MAX_MB"), uploads: read("UPLOAD_DIR") };
}

export const bytesIn = (size: Setting<number>): number => Math.ceil(size.value * 2 ** 20);

export const overLimit = (size: Setting<number>): string => `is over ${size.value} MB (${size.variable})`;
