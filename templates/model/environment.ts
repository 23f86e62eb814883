import { snakeCase } from "./words.ts";

export type Environment = Record<string, string | undefined>;

/** The variable behind a setting: `("shop", "api-key")` gives `SHOP_API_KEY`. */
export const variableName = (server: string, setting: string): string =>
  `${server}_${snakeCase(setting)}`.toUpperCase();

/** What a client passes on for a setting of a bundle that the user has not filled in. */
const UNFILLED = /^\$\{user_config\.[^}]*}$/;

/** A variable's value. A blank one counts as unset, since client configs often carry empty placeholders. */
export const readVariable = (env: Environment, variable: string): string | undefined =>
  env[variable]?.trim().replace(UNFILLED, "") || undefined;
