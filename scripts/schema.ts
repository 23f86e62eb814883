import { writeFileSync } from "node:fs";
import { annotationJsonSchema } from "../generator/annotations/schema.ts";

writeFileSync(new URL("../mcp.schema.json", import.meta.url), annotationJsonSchema());
