import SwaggerParser from "@apidevtools/swagger-parser";

/** Thousands of requests at once would swamp a server. */
const LANES = 8;

// The library sees each file as its links alone: it would give up on a version it does not know or one malformed `$ref`.
const outline = (links: URL[]) => ({
  openapi: "3.0.3",
  info: { title: "", version: "" },
  paths: {},
  "x-links": links.map(({ href }) => ({ $ref: href })),
});

/** Visits once each file that `links` lead to, directly or not. `read` is the only way to one, and gives its links. */
export async function followLinks(root: URL, links: URL[], read: (file: URL) => Promise<URL[]>): Promise<void> {
  const lanes: Promise<URL[]>[] = Array(LANES).fill(Promise.resolve([]));
  async function readInTurn({ url }: { url: string }): Promise<object> {
    const turn = (lanes.shift() as Promise<URL[]>).then(() => read(new URL(url)));
    lanes.push(turn);
    return outline(await turn);
  }
  await SwaggerParser.resolve(root.href, outline(links), {
    resolve: { file: false, http: false, confined: { order: 1, canRead: true, read: readInTurn } },
    parse: { outline: { order: 0, canParse: true, parse: (file: { data: unknown }) => file.data } },
  } as object);
}
