import type { Target } from "./operation.ts";

/** A place in a reply: `["body", "meta", "next"]`, or `["header", "x-total-count"]` with the name in lower case. */
export type Source = ["body" | "header", ...string[]];

/**
 * How to get the next page of a list. Documents are often silent on replies, so where `next`, `more` or `total` is
 * absent the runtime looks for the usual names and for a Link header.
 */
export interface Paging {
  /** `none` says that the one reply is the whole list, whatever it hints. */
  style: "page" | "offset" | "cursor" | "link" | "none";
  /** Where the page number, offset or cursor goes. */
  position?: Target;
  /** The number of the first page, or the offset of the first item. When absent: page 1, offset 0. */
  first?: number;
  /** Where the page size goes. */
  size?: Target;
  /** The largest page size that the API accepts. */
  max?: number;
  /** The page size that the API uses when it is sent none. */
  usual?: number;
  /** The annotation file names the size, so the API is known to fill its pages. Documents are often wrong on that. */
  fills?: boolean;
  /** Where the reply has the next cursor or link. */
  next?: Source;
  /** For a cursor that is a member of the page's last item, such as its id: the path to it. */
  last?: string[];
  /** With `last`: where the cursor goes in place of `position` when the list runs from high to low. */
  before?: Target;
  /** Where the reply says whether more items follow. */
  more?: Source;
  /** Where the reply has the number of all items. */
  total?: Source;
  /** The path under the base URL that relative links start from, such as `/v2`. */
  base?: string;
}
