import type { Target } from "./operation.ts";

/** How to get the next page of a list. */
export interface Paging {
  style: "page" | "offset" | "cursor" | "link";
  /** Where the page number, offset or cursor goes. */
  position?: Target;
  /** Where the page size goes. */
  size?: Target;
}
