// This file is yours: mcp-gen writes it once and never again. Run `npm run build` after changing it.
// It is loaded at every start and once in a build, and cannot use top-level await.
import type { Hooks } from "./runtime/hooks.ts";

export const hooks: Hooks = {
  // Changes a request before credentials are added. `call.action` is "domain.action".
  // request(request, call) {
  //   request.headers["x-called-for"] = call.action;
  // },
  //
  // Returns what to show in place of a JSON reply, or undefined to keep it.
  // result(value, call) {
  //   return value;
  // },
};
