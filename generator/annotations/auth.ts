import * as z from "zod";

const KEYS_BY_TYPE = {
  api_key: ["in", "name", "prefix"],
  basic: [],
  bearer: [],
  oauth2: ["token_url", "token_method", "authorization_url", "discovery_url", "scopes"],
};

const schemeAnnotation = z
  .strictObject({
    type: z.enum(["api_key", "basic", "bearer", "oauth2"]).describe("The kind of credential."),
    in: z.enum(["header", "query", "cookie"]).optional().describe("api_key: where the key goes. Default: header."),
    name: z.string().min(1).optional().describe("api_key: the name of the header, query parameter or cookie."),
    prefix: z.string().optional().describe('api_key: what goes before the key, such as Token. "" for nothing.'),
    token_url: z
      .string()
      .min(1)
      .optional()
      .describe("oauth2: where tokens come from. May be relative to the base URL."),
    token_method: z.enum(["GET", "POST"]).optional().describe("oauth2: the token request's method. Default: POST."),
    authorization_url: z.string().min(1).optional().describe("oauth2: where a person logs in."),
    discovery_url: z.string().min(1).optional().describe("oauth2: the issuer's metadata, which names its endpoints."),
    scopes: z.array(z.string()).optional().describe("oauth2: the scopes to ask for. Default: those that are needed."),
  })
  .superRefine((scheme, context) => {
    const allowed: string[] = ["type", ...KEYS_BY_TYPE[scheme.type]];
    for (const key of Object.keys(scheme).filter((name) => !allowed.includes(name)))
      context.addIssue({ code: "custom", path: [key], message: `${key} does not apply to type ${scheme.type}` });
  });

export const authAnnotation = z
  .record(z.string().min(1), schemeAnnotation)
  .describe("Security schemes by name. A name that the document has corrects that scheme; any other adds one.");

export type SchemeAnnotation = z.infer<typeof schemeAnnotation>;
export type AuthAnnotation = z.infer<typeof authAnnotation>;

const fieldName = z.string().regex(/^[^.]+(?:\.[^.]+)*$/, "Write a dotted field name, such as owner.email or *_key.");
const fieldNames = z.union([fieldName, z.array(fieldName)]);

/** These keys stand at the top of the file, and on an action. */
export const hidingAnnotation = z.strictObject({
  hide: fieldNames.optional().describe("Fields whose values never reach the model: dotted names, with *."),
  show: fieldNames.optional().describe("Fields to show although their name or schema marks them as secret."),
});

export type HidingAnnotation = z.infer<typeof hidingAnnotation>;
