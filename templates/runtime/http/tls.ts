import { readFileSync } from "node:fs";
import { createSecureContext, rootCertificates, type SecureContextOptions } from "node:tls";
import { type Environment, readVariable, variableName } from "../../model/environment.ts";
import { Refusal } from "../../model/refusal.ts";

/** A client certificate and a private authority, for this server's connections alone. Empty when neither is set. */
export function readTls(name: string, env: Environment): Pick<SecureContextOptions, "ca" | "cert" | "key"> {
  function read(variable: string, holds: string): string | undefined {
    const path = readVariable(env, variable);
    if (path === undefined) return undefined;
    let text: string;
    try {
      text = readFileSync(path, "utf8");
    } catch (error) {
      throw new Refusal(`${variable} names no file that can be read (${(error as NodeJS.ErrnoException).code}).`);
    }
    if (!text.includes(`${holds}-----`))
      throw new Refusal(`${variable} must name a PEM file with a ${holds.toLowerCase()}.`);
    return text;
  }
  const [certName, keyName] = [variableName(name, "client_cert"), variableName(name, "client_key")];
  const authority = read(variableName(name, "ca_cert"), "CERTIFICATE");
  const cert = read(certName, "CERTIFICATE");
  // One file may hold both.
  const key = read(keyName, "PRIVATE KEY") ?? (cert?.includes("PRIVATE KEY-----") ? cert : undefined);
  if (!cert !== !key)
    throw new Refusal(`${cert ? certName : keyName} is set, but ${cert ? keyName : certName} is not.`);
  try {
    if (cert) createSecureContext({ cert, key });
  } catch (error) {
    throw new Refusal(`${certName} and ${keyName} are no usable pair (${(error as NodeJS.ErrnoException).code}).`);
  }
  // A list of authorities replaces Node's own, which the issuer or a download may still need.
  const ca = authority && [...rootCertificates, read("NODE_EXTRA_CA_CERTS", "CERTIFICATE") ?? [], authority].flat();
  return { ...(ca && { ca }), ...(cert && { cert, key }) };
}
