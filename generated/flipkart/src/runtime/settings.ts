import * as z from "zod";
import { givenCredentials } from "./auth/credentials.ts";
import { type Environment, readVariable, variableName } from "./environment.ts";
import type { PlanIndex } from "./plan/plan.ts";
import { Refusal } from "./refusal.ts";

/** What every server reads beside its credentials and base URL, each as `NAME_<SETTING>`. */
export const GENERAL_SETTINGS: { setting: string; description: string }[] = [
  { setting: "MODE", description: "live or mock. Default: live if a credential or the base URL is set" },
  { setting: "READ_ONLY", description: "1 hides and refuses every write" },
  { setting: "ALLOW", description: "Comma-separated globs over domain.action: only these are served" },
  { setting: "DENY", description: "Comma-separated globs over domain.action: these are never served" },
  { setting: "CONFIRM", description: "Which actions wait for consent: destructive (default), writes or none" },
  { setting: "TIMEOUT", description: "Seconds that a request to the API may take. Default: 30" },
  { setting: "MAX_MB", description: "The largest reply or upload, in megabytes. Default: 32" },
  { setting: "UPLOAD_DIR", description: "The folder from which files may be uploaded" },
  { setting: "DOWNLOAD_DIR", description: "The folder in which downloads are saved" },
];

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
