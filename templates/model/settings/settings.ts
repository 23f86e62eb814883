// Every setting of a server beside its credentials and base URLs: its meaning, its values and its default.
import { type Environment, readVariable, variableName } from "../environment.ts";
import { Refusal } from "../refusal.ts";

/** Makes sense of a variable's text, which is undefined when it is unset. */
type Reader<T> = (text: string | undefined, refuse: (allowed: string) => never) => T;

const anyText: Reader<string | undefined> = (text) => text;

const list: Reader<string[] | undefined> = (text) => text?.match(/[^\s,]+/g) ?? undefined;

const oneOf =
  <const T extends string>(...choices: T[]): Reader<T | undefined> =>
  (text, refuse) =>
    text === undefined
      ? undefined
      : (choices.find((choice) => choice === text.toLowerCase()) ??
        refuse(`${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}, not "${text}"`));

const onOrOff =
  <T extends boolean | undefined>(usual: T): Reader<boolean | T> =>
  (text, refuse) => {
    if (text === undefined) return usual;
    if (/^(?:1|true|y|yes|on|enabled)$/i.test(text)) return true;
    return /^(?:0|false|n|no|off|disabled)$/i.test(text) ? false : refuse(`1 or 0, not "${text}"`);
  };

const amount =
  (unit: string, usual: number, most: number): Reader<number> =>
  (text, refuse) => {
    const value = Number(text ?? usual);
    return value > 0 && value <= most ? value : refuse(`${unit}, above 0 and at most ${most}`);
  };

const count =
  (least: number): Reader<number | undefined> =>
  (text, refuse) => {
    if (text === undefined) return undefined;
    return /^\d{1,15}$/.test(text) && Number(text) >= least ? Number(text) : refuse(`a whole number from ${least} up`);
  };

const setting = <T>(read: Reader<T>, description: string): { read: Reader<T>; description: string } => ({
  read,
  description,
});

/** What every server reads, each as `NAME_<SETTING>`. */
export const GENERAL_SETTINGS = {
  MODE: setting(oneOf("live", "mock"), "live or mock. Default: live if a credential or the base URL is set"),
  READ_ONLY: setting(onOrOff(false), "1 hides and refuses every write"),
  ALLOW: setting(list, "Comma-separated globs over domain.action: only these are served"),
  DENY: setting(list, "Comma-separated globs over domain.action: these are never served"),
  CONFIRM: setting(
    oneOf("destructive", "writes", "none"),
    "Which actions wait for consent: destructive (default), writes or none",
  ),
  PROGRAMS: setting(onOrOff(true), "0 removes the tools that run programs, if the server has others"),
  TIMEOUT: setting(amount("seconds", 30, 3600), "Seconds that a request to the API may take. Default: 30"),
  MAX_MB: setting(amount("megabytes", 32, 500), "The largest reply or upload, in megabytes. Default: 32"),
  CLIENT_CERT: setting(anyText, "A PEM file with a client certificate, for mutual TLS"),
  CLIENT_KEY: setting(anyText, "A PEM file with that certificate's key"),
  CA_CERT: setting(anyText, "A PEM file with a private authority, which this server then trusts too"),
  UPLOAD_DIR: setting(anyText, "The folder from which files may be uploaded"),
  DOWNLOAD_DIR: setting(anyText, "The folder in which downloads are saved"),
};

/** What a server reads when it serves HTTP. */
export const HTTP_SETTINGS = {
  HOST: setting(anyText, "The address to listen on, unless --host gives one. Default: 127.0.0.1"),
  MCP_TOKEN: setting(
    anyText,
    "The bearer token that clients must send. Beyond loopback, this or an issuer is required",
  ),
  OAUTH_ISSUER: setting(anyText, "The identity provider at which clients log in, in place of an MCP token"),
  PUBLIC_URL: setting(anyText, "The URL at which clients reach /mcp, which their tokens must have as audience"),
  WRITE_SCOPE: setting(list, "The scope without which a token can only read. Default: write, mcp:write or NAME:write"),
  TOKEN_EXCHANGE: setting(
    onOrOff(undefined),
    "1 or 0: whether each caller reaches the API as themselves. Default: 1 if a client is set and the issuer offers it",
  ),
  ALLOWED_HOSTS: setting(list, "Comma-separated host names by which clients reach the server"),
  ALLOWED_ORIGINS: setting(list, "Comma-separated host names of the web pages that may call it"),
  CREDENTIAL_HEADER: setting(anyText, "The header in which each caller brings their own API credential"),
  RATE_LIMIT: setting(
    count(0),
    "Requests a minute for each caller; 0 for no limit. Default: 6000, or 600000 on loopback alone",
  ),
  MAX_REQUEST_BYTES: setting(count(1), "The largest request. Default: 4194304"),
  STORE_URL: setting(anyText, "A redis:// or rediss:// URL, for replicas to share handles"),
};

export const SETTINGS = { ...GENERAL_SETTINGS, ...HTTP_SETTINGS };
export type SettingName = keyof typeof SETTINGS;
type ValueOf<K extends SettingName> = ReturnType<(typeof SETTINGS)[K]["read"]>;

/** A value, with the variable that a message about it should name. */
export interface Setting<T> {
  variable: string;
  value: T;
}

/** Reads the settings of the server called `server`. A value that a setting cannot have is a `Refusal`. */
export const settingsIn =
  (server: string, env: Environment) =>
  <K extends SettingName>(name: K): Setting<ValueOf<K>> => {
    const variable = variableName(server, name);
    const refuse = (allowed: string): never => {
      throw new Refusal(`${variable} must be ${allowed}.`);
    };
    return { variable, value: SETTINGS[name].read(readVariable(env, variable), refuse) as ValueOf<K> };
  };
