// All that the generator may use of the runtime. Whatever loads a large library is imported only when it is asked for.

export { PLACEHOLDER } from "./call/mapping.ts";
export type { Hooks } from "./contract/hooks.ts";
export { planInFolder } from "./engine/plan-folder.ts";
export { type HandleKind, isHandle } from "./handles/handles.ts";
export { repliesInJson } from "./mock/media.ts";
export { sampleReply } from "./mock/sample.ts";
export { itemsOf } from "./paging/items.ts";
export { limitOf } from "./paging/size.ts";
export { summarize } from "./results/summary.ts";

export const loadServer = () => import("./start.ts");
export const loadDispatcher = () => import("./http/dispatcher.ts");
export const loadLogin = () => import("./login/login.ts");
