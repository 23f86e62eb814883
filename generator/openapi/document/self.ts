import { existsSync } from "node:fs";
import { posix } from "node:path";
import { isObject, type Json } from "../../../templates/model/json.ts";
import { fileKey, isFile } from "./location.ts";

/** Where references lead, given that a file may name its own address in `$self` (OpenAPI 3.2, "Base URI"). */
export interface Addresses {
  /** Takes note of the `$self` of the file at `url`. */
  register(url: URL, content: Json): void;
  /** The file to read for a `$ref`'s address in the file at `base`. */
  locate(address: string, base: string): URL | undefined;
}

const resolved = (address: string, base: string): URL | undefined =>
  URL.canParse(address, base) ? new URL(address, base) : undefined;

export function addressBook(): Addresses {
  const selfOf = new Map<string, URL>();
  const fileOf = new Map<string, URL>();

  function register(url: URL, content: Json): void {
    const self = isObject(content) && typeof content.$self === "string" && resolved(content.$self, url.href);
    if (!self) return;
    selfOf.set(fileKey(url), self);
    fileOf.set(fileKey(self), url);
  }

  function locate(address: string, base: string): URL | undefined {
    const plain = resolved(address, base);
    if (selfOf.size === 0 || address === "") return plain;
    const self = selfOf.get(fileKey(new URL(base)));
    const named = (self && resolved(address, self.href)) ?? plain;
    const known = named && fileOf.get(fileKey(named));
    if (known || !self?.pathname.startsWith("/") || named?.origin !== self.origin) return known ?? named;
    // Files that were copied together from the address in `$self` still lie beside each other.
    const way = posix.relative(self.pathname.replace(/[^/]*$/, ""), named.pathname);
    const beside = new URL(`./${way}${named.search}`, base);
    return (isFile(beside) ? existsSync(beside) : !URL.canParse(address)) ? beside : named;
  }

  return { register, locate };
}
