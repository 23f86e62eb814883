type Bytes = Uint8Array & { toBase64(options?: object): string; toHex(): string };
type BytesClass = { fromBase64(text: string): Uint8Array; fromHex(text: string): Uint8Array };

/**
 * `Buffer`, and an `atob` and `btoa` that are right for UTF-8 text. The standard two work on one byte a character, and
 * a program that converts those bytes itself still gets that.
 */
export function installBytes(readsBytes: boolean, writesBytes: boolean): void {
  const { fromBase64, fromHex } = Uint8Array as unknown as BytesClass;
  const ofBase64 = (text: string): Uint8Array =>
    fromBase64(
      String(text)
        .replaceAll("-", "+")
        .replaceAll("_", "/")
        .replace(/[=\s]+$/, ""),
    );
  const ofLatin1 = (text: string): Uint8Array => Uint8Array.from(text, (character) => character.charCodeAt(0));
  const decode = (bytes: Uint8Array, fatal: boolean): string =>
    new TextDecoder("utf-8", { fatal, ignoreBOM: true }).decode(bytes);
  const isLatin1 = (encoding: string): boolean => /^(latin1|binary|ascii)$/.test(encoding);

  class Buffer extends Uint8Array {
    static override from(value: unknown, encoding: unknown = "utf8"): Buffer {
      const name = String(encoding).toLowerCase();
      if (value === undefined || value === null) throw new TypeError(`Buffer.from was given ${value}.`);
      if (typeof value !== "string") return new Buffer(value as ArrayBuffer);
      if (name.startsWith("base64")) return new Buffer(ofBase64(value));
      if (name === "hex") return new Buffer(fromHex(value));
      if (isLatin1(name)) return new Buffer(ofLatin1(value));
      if (!/^utf-?8$/.test(name)) throw new TypeError(`Unknown encoding: ${name}`);
      return new Buffer(new TextEncoder().encode(value));
    }
    static concat = (parts: Uint8Array[]): Buffer => new Buffer(parts.flatMap((part) => [...part]));
    static byteLength = (value: unknown, encoding?: string): number => Buffer.from(value, encoding).length;
    static isBuffer = (value: unknown): boolean => value instanceof Buffer;

    override toString(encoding = "utf8"): string {
      const [name, bytes] = [encoding.toLowerCase(), this as unknown as Bytes];
      if (name === "base64") return bytes.toBase64();
      if (name === "base64url") return bytes.toBase64({ alphabet: "base64url", omitPadding: true });
      if (name === "hex") return bytes.toHex();
      if (isLatin1(name)) return Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
      if (!/^utf-?8$/.test(name)) throw new TypeError(`Unknown encoding: ${name}`);
      return decode(bytes, false);
    }
  }

  // What `atob` gave for a file that is no text, so that `btoa` gives the same file back.
  const binary = new Set<string>();

  function atob(digits: string): string {
    const bytes = Buffer.from(digits, "base64");
    try {
      if (!readsBytes) return decode(bytes, true);
    } catch {}
    const text = bytes.toString("latin1");
    binary.add(text);
    return text;
  }

  function btoa(given: string): string {
    const text = String(given);
    const fits = !/[\u0100-\uffff]/.test(text);
    const areBytes = fits && (writesBytes || binary.has(text) || (readsBytes && isUtf8(text)));
    return Buffer.from(text, areBytes ? "latin1" : "utf8").toString("base64");
  }

  function isUtf8(text: string): boolean {
    try {
      decode(ofLatin1(text), true);
      return true;
    } catch {
      return false;
    }
  }

  Object.assign(globalThis, { Buffer, atob, btoa });
}
