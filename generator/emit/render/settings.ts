import { variableName } from "../../../templates/model/environment.ts";
import type { PlanIndex } from "../../../templates/model/plan/plan.ts";
import { credentialVariables, oauthSettings } from "../../../templates/model/settings/credentials.ts";
import { GENERAL_SETTINGS, HTTP_SETTINGS } from "../../../templates/model/settings/settings.ts";
import { plainLine } from "./template.ts";

interface Setting {
  variable: string;
  /** One line. */
  description: string;
  secret?: boolean;
  /** It says where the API, or a part of it, is. */
  baseUrl?: boolean;
  /** It matters only to a server that speaks HTTP. */
  http?: boolean;
}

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
      secret: true,
    })),
    ...oauthSettings(index),
    { variable: variable("BASE_URL"), description: baseUrl, baseUrl: true },
    ...Object.entries(index.domains).flatMap(([domain, { needs }]) =>
      needs
        ? {
            variable: needs,
            description: `The base URL of ${domain}, which a live server lists only if this is set`,
            baseUrl: true,
          }
        : [],
    ),
    ...Object.entries(GENERAL_SETTINGS).map(([setting, { description }]) => ({
      variable: variable(setting),
      description,
    })),
    ...Object.entries(HTTP_SETTINGS).map(([setting, { description }]) => ({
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
