import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The text of a file, by the Encoding Standard's "decode": UTF-8, unless a byte order mark says UTF-16. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
