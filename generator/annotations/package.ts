import * as z from "zod";

export const packageAnnotation = z
  .strictObject({
    name: z
      .string()
      .regex(/^(@[a-z\d][\w.-]*\/)?[a-z\d][a-z\d_.-]*$/, "must be an npm package's name")
      .describe("The name on npm. Default: NAME-mcp"),
    version: z
      .string()
      .regex(/^\d+\.\d+\.\d+([-+][\w.+-]+)?$/, "must be a version such as 1.2.0")
      .describe("Default: 0.1.0"),
    license: z.string().describe("An SPDX identifier, such as MIT"),
    mcp_name: z
      .string()
      .regex(/^[a-zA-Z\d.-]+\/[\w.-]+$/, "must look like io.github.OWNER/NAME")
      .describe("The name in the MCP registry, such as io.github.OWNER/NAME"),
    dependencies: z
      .record(z.string(), z.string())
      .describe("The packages that src/hooks.ts imports, with their ranges"),
  })
  .partial()
  .describe("What the generated package.json and server.json say");

export type PackageAnnotation = z.infer<typeof packageAnnotation>;
