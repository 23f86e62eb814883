import { credentialVariables } from "../../../templates/runtime/auth/credentials.ts";
import { variableName } from "../../../templates/runtime/environment.ts";
import type { PlanIndex } from "../../../templates/runtime/plan/plan.ts";
import { HTTP_SETTINGS } from "../../../templates/runtime/protocol/settings.ts";
import { plainLine } from "./template.ts";

export interface Setting {
  variable: string;
  /** One line. */
  description: string;
  secret?: boolean;
  /** It matters only to a server that speaks HTTP. */
  http?: boolean;
}

const COMMON: Record<string, string> = {
  MODE: "live or mock. Default: live if a credential or the base URL is set",
  READ_ONLY: "1 hides and refuses every write",
  ALLOW: "Comma-separated globs over domain.action: only these are served",
  DENY: "Comma-separated globs over domain.action: these are never served",
  CONFIRM: "Which actions wait for consent: destructive (default), writes or none",
  TIMEOUT: "Seconds that a request to the API may take. Default: 30",
  MAX_MB: "The largest reply or upload, in megabytes. Default: 32",
  UPLOAD_DIR: "The folder from which files may be uploaded",
  DOWNLOAD_DIR: "The folder in which downloads are saved",
};

/** Every variable that a server reads. */
export function settingsOf(index: PlanIndex): Setting[] {
  const variable = (setting: string): string => variableName(index.name, setting);
  const baseUrl = index.baseUrl
    ? `Replaces ${index.baseUrl}`
    : `The API's URL, which live mode needs${index.basePath ? `. It ends in ${index.basePath}` : ""}`;
  const settings: Setting[] = [
    ...credentialVariables(index).map(({ variable, description }) => ({
      variable,
      description,
      secret: !variable.endsWith("_URL"),
    })),
    { variable: variable("BASE_URL"), description: baseUrl },
    ...Object.entries(index.domains).flatMap(([domain, { needs }]) =>
      needs
        ? { variable: needs, description: `The base URL of ${domain}, which a live server lists only if this is set` }
        : [],
    ),
    ...Object.entries(COMMON).map(([setting, description]) => ({ variable: variable(setting), description })),
    ...HTTP_SETTINGS.map(({ setting, description }) => ({
      variable: variable(setting),
      description: `With --http: ${description}`,
      http: true,
    })),
  ];
  const distinct = new Map(
    settings.map((each) => [each.variable, { ...each, description: plainLine(each.description) }]),
  );
  return [...distinct.values()];
}
