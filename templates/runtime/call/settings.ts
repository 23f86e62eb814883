import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import type { PlanIndex } from "../../model/plan/plan.ts";
import { settingsIn } from "../../model/settings/settings.ts";
import { givenCredentials } from "../auth/credentials.ts";

export interface Settings {
  mode: "live" | "mock";
  /** Why the server is in that mode. */
  reason: string;
  readOnly: boolean;
  programs: boolean;
  allow?: string[];
  deny?: string[];
  confirm: "destructive" | "writes" | "none";
}

export function readSettings(index: PlanIndex, env: Environment): Settings {
  const variable = (setting: string): string => variableName(index.name, setting);
  const text = (setting: string): string | undefined => readVariable(env, variable(setting));
  const read = settingsIn(index.name, env);

  const chosen = read("MODE").value;
  const pointers = ["BASE_URL", "CREDENTIAL_HEADER"].filter(text).map(variable);
  const [sign] = chosen === "mock" ? [] : [...givenCredentials(index, env), ...pointers];
  const automatic = sign ? `${sign} is set` : `neither a credential nor ${variable("BASE_URL")} is set`;
  return {
    mode: chosen ?? (sign ? "live" : "mock"),
    reason: chosen ? `${variable("MODE")} is ${chosen}` : automatic,
    readOnly: read("READ_ONLY").value,
    // The code layout has no other tools.
    programs: read("PROGRAMS").value || index.layout === "code",
    allow: read("ALLOW").value,
    deny: read("DENY").value,
    confirm: read("CONFIRM").value ?? "destructive",
  };
}
