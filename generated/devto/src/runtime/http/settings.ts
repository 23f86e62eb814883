import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";

export interface Setting<T> {
  variable: string;
  value: T;
}

export interface WireSettings {
  /** Seconds for one request, its retries and redirects included. */
  timeout: Setting<number>;
  /** Megabytes in one reply or upload. */
  size: Setting<number>;
  uploads: Setting<string | undefined>;
}

export function readWireSettings(index: PlanIndex, env: Environment): WireSettings {
  function read(setting: string): Setting<string | undefined> {
    const variable = variableName(index.name, setting);
    return { variable, value: readVariable(env, variable) };
  }
  function amount(setting: string, unit: string, usual: number, most: number): Setting<number> {
    const { variable, value: text } = read(setting);
    const value = Number(text ?? usual);
    if (!(value > 0 && value <= most)) throw new Refusal(`${variable} must be ${unit}, above 0 and at most ${most}.`);
    return { variable, value };
  }
  return {
    timeout: amount("timeout", "seconds", 30, 3600),
    size: amount("max_mb", "megabytes", 32, 500),
    uploads: read("upload_dir"),
  };
}

export const bytesIn = (size: Setting<number>): number => Math.ceil(size.value * 2 ** 20);

export const overLimit = (size: Setting<number>): string => `is over ${size.value} MB (${size.variable})`;
