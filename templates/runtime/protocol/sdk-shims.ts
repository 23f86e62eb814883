// The bundle takes this file for the SDK's `_shims`, whose own version loads ajv: a fifth of what a start costs.
export { default as process } from "node:process";

/** The SDK validates only the fields of a form with it, and our one form has none. */
export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("This server is bundled without a JSON Schema validator.");
  }
}
