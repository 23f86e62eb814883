import * as z from "zod";

const input = (what: string) =>
  z
    .string()
    .min(1)
    .optional()
    .describe(`The input that takes ${what}. Dots lead into a body; query.NAME picks a place.`);

const member = (what: string) =>
  z.string().min(1).optional().describe(`Where the reply has ${what}: a dotted name, or header.NAME.`);

const count = (what: string, least = 1) => z.int().min(least).optional().describe(what);

const STYLES = ["page", "offset", "cursor", "link"] as const;

const settings = z
  .strictObject({
    page: input("the page number"),
    offset: input("the number of items to skip"),
    cursor: input("the cursor"),
    link: member("the URL of the next page"),
    first: count("The number of the first page, or the offset of the first item.", 0),
    next: member("the next cursor"),
    last: z.string().min(1).optional().describe("The field of a page's last item that is the next cursor, such as id."),
    base: z.string().startsWith("/").optional().describe("The path under the base URL that relative links start from."),
    size: input("the page size"),
    max: count("The largest page size that the API accepts."),
    default: count("The page size that the API uses when it is sent none."),
    more: member("whether more items follow"),
    total: member("the number of all items"),
  })
  .refine((paging) => STYLES.filter((style) => paging[style] !== undefined).length <= 1, {
    message: "Give only one of page, offset, cursor and link",
  });

export const pagingAnnotation = z
  .union([z.literal(false).describe("The one reply is the whole list."), settings])
  .describe("How the list pages. What is left out is taken from the document.");

export type PagingAnnotation = z.infer<typeof pagingAnnotation>;
