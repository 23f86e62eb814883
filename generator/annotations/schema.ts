import * as z from "zod";
import { HEADER_NAME } from "../../templates/model/header.ts";
import { LAYOUTS } from "../../templates/model/plan/plan.ts";
import { actionAnnotation } from "./action.ts";
import { authAnnotation, hidingAnnotation } from "./auth.ts";
import { mockAnnotation } from "./mock.ts";
import { packageAnnotation } from "./package.ts";
import { globs, identifier } from "./values.ts";

const tool = z.strictObject({
  description: z.string().max(400).optional().describe("A few domain words. The model reads them on every turn."),
  operations: globs.optional().describe("Globs for further operations that belong here, named automatically."),
  base_url_setting: z
    .string()
    .regex(/^[A-Z][A-Z0-9_]*$/, "Use upper-case letters, digits and _.")
    .optional()
    .describe("This tool has a server of its own, given by NAME_<this>. A live server lists it only when that is set."),
  actions: z
    .record(
      identifier.max(48).refine((name) => name !== "help", "Every tool has a help action already."),
      actionAnnotation,
    )
    .optional(),
});

export const annotationFile = z.strictObject({
  name: z.string().optional().describe("Begins the name of every tool and of every setting."),
  spec: z
    .union([z.string(), z.array(z.string().min(1)).min(1)])
    .optional()
    .describe("The OpenAPI document, or a list of one API's documents: a URL, or a path relative to this file."),
  overlays: z
    .union([z.string().min(1), z.array(z.string().min(1))])
    .optional()
    .describe("OpenAPI Overlay files, relative to this file. They are applied to the document in order."),
  budget: z.int().positive().optional().describe("The most tokens that the tool definitions may take."),
  max_tools: z.int().positive().optional().describe("The most domains."),
  layout: z.enum(LAYOUTS).optional(),
  programs: z.boolean().optional().describe("false removes the tools that run programs."),
  include: globs.optional().describe("Keep only these operations: globs over METHOD /path, path, operationId or tag."),
  exclude: globs.optional().describe("Leave these operations out."),
  base_url: z
    .url({ protocol: /^https?$/ })
    .regex(/^[^@?#]*$/, "A base URL holds no credentials, query or fragment.")
    .optional()
    .describe("Replaces the document's server URL."),
  headers: z
    .record(z.string().regex(HEADER_NAME, "That is no header name."), z.string().regex(/^[ -~]*$/))
    .optional()
    .describe("Sent with every request. They end up in generated files, so no secret belongs here."),
  auth: authAnnotation.optional(),
  ...hidingAnnotation.shape,
  instructions: z.string().max(1500).optional().describe("Added to the server's instructions."),
  tools: z.record(identifier, tool).optional().describe("By domain. What is left out is planned automatically."),
  mock: mockAnnotation.optional(),
  package: packageAnnotation.optional(),
});

export type Annotations = z.infer<typeof annotationFile>;

/** The text of mcp.schema.json, from which editors complete and check an annotation file. */
export const annotationJsonSchema = (): string =>
  `${JSON.stringify(z.toJSONSchema(annotationFile, { io: "input", target: "draft-7", reused: "ref" }), null, 2)}\n`;
