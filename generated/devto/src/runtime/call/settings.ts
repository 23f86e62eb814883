import * as z from "zod";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { Refusal } from "../../model/refusal.ts";
import { givenCredentials } from "../auth/credentials.ts";

export interface Settings {
  mode: "live" | "mock";
  /** Why the server is in that mode. */
  reason: string;
  readOnly: boolean;
  allow?: string[];
  deny?: string[];
  confirm: "destructive" | "writes" | "none";
}

export function readSettings(index: PlanIndex, env: Environment): Settings {
  const variable = (setting: string): string => variableName(index.name, setting);
  const text = (setting: string): string | undefined => readVariable(env, variable(setting));

  function read<T>(setting: string, schema: z.ZodType<T>, allowed: string): T | undefined {
    const result = schema.optional().safeParse(text(setting)?.toLowerCase());
    if (!result.success) throw new Refusal(`${variable(setting)} must be ${allowed}, not "${text(setting)}".`);
    return result.data;
  }
  const globs = (setting: string): string[] | undefined => text(setting)?.match(/[^\s,]+/g) ?? undefined;

  const chosen = read("MODE", z.enum(["live", "mock"]), "live or mock");
  const pointers = ["BASE_URL", "CREDENTIAL_HEADER"].filter(text).map(variable);
  const [sign] = chosen === "mock" ? [] : [...givenCredentials(index, env), ...pointers];
  const automatic = sign ? `${sign} is set` : `neither a credential nor ${variable("BASE_URL")} is set`;
  return {
    mode: chosen ?? (sign ? "live" : "mock"),
    reason: chosen ? `${variable("MODE")} is ${chosen}` : automatic,
    readOnly: read("READ_ONLY", z.stringbool(), "1 or 0") ?? false,
    allow: globs("ALLOW"),
    deny: globs("DENY"),
    confirm: read("CONFIRM", z.enum(["destructive", "writes", "none"]), "destructive, writes or none") ?? "destructive",
  };
}
