import { loopback } from "./loopback.ts";
import { documentWith, serve } from "./server.ts";

const id = { name: "id", in: "path", required: true, schema: { type: "integer" } };
const json = (schema) => ({ content: { "application/json": { schema } } });
const note = {
  type: "object",
  properties: { title: { type: "string" }, pinned: { type: "boolean" }, colour: { type: "string", nullable: true } },
};
const number = (name) => ({ name, in: "query", schema: { type: "integer" } });

export const notesDocument = documentWith({
  "/notes": {
    get: { parameters: [number("page"), number("per_page")], responses: { 200: json({ type: "array", items: note }) } },
    post: { requestBody: { required: true, ...json({ ...note, required: ["title"] }) } },
  },
  "/notes/{id}": {
    parameters: [id],
    get: { responses: { 200: json(note) } },
    patch: { requestBody: json(note) },
    delete: {},
  },
  "/notes/share": {
    post: { requestBody: json({ type: "object", properties: { ids: { type: "array", items: { type: "integer" } } } }) },
  },
});

const readNote = { name: "note", operation: "GET /notes/{id}" };

const notesActions = {
  list: { operation: "GET /notes" },
  get: { operation: "GET /notes/{id}" },
  update: { operation: "PATCH /notes/{id}" },
  delete: { operation: "DELETE /notes/{id}" },
  create: { operation: "POST /notes", undo: { action: "delete", arguments: { id: "reply.id" } } },
  share: { operation: "POST /notes/share", batch: { ids: 2 }, list: "results", failed: "error" },
  edit: {
    arguments: { id: null, "title?": null, "pinned?": null, "colour?": null },
    steps: [readNote],
    operation: "PATCH /notes/{id}",
    record: "note.{title: title, pinned: pinned, colour: colour}",
    undo: "restore",
  },
  replace: {
    arguments: { id: "integer" },
    steps: [
      { ...readNote, refuse: [{ if: "note.pinned", message: "{note.title} is pinned." }] },
      { name: "copy", operation: "POST /notes", send: { title: "note.title" } },
      { name: "original", operation: "DELETE /notes/{id}" },
      { name: "shared", operation: "POST /notes/share", send: { ids: "[copy.id]" } },
    ],
  },
};

/** A server for a small API of notes on loopback. `fail(request)` may answer in the API's place. */
export async function notesServer({ env = {}, fail = (_request) => undefined, ...rest } = {}) {
  const notes = new Map(
    Array.from({ length: 25 }, (_, at) => [
      at + 1,
      { id: at + 1, title: `Note ${at + 1}`, pinned: at === 1, colour: null },
    ]),
  );
  let lastId = notes.size;
  const api = await loopback((request) => {
    const { method, path, query } = request;
    const failure = fail(request);
    if (failure) return failure;
    if (path === "/notes/share")
      return {
        body: { results: request.json().ids.map((id) => ({ id, error: notes.has(id) ? null : "no such note" })) },
      };
    if (path === "/notes" && method === "POST")
      return { body: notes.set(++lastId, { id: lastId, ...request.json() }).get(lastId) };
    const [size, page] = [Number(query.get("per_page") ?? 10), Number(query.get("page") ?? 1)];
    if (path === "/notes") return { body: [...notes.values()].slice((page - 1) * size, page * size) };
    const stored = notes.get(Number(path.split("/")[2]));
    if (!stored) return { status: 404, body: { message: "no such note" } };
    if (method === "DELETE") return notes.delete(stored.id) && { status: 204 };
    // Like many an API, it ignores what it does not like.
    if (method === "PATCH")
      Object.assign(stored, request.json(), request.json().colour === "plaid" && { colour: stored.colour });
    return { body: stored };
  });
  const annotations = { tools: { notes: { actions: notesActions } } };
  const server = await serve({
    document: notesDocument,
    annotations,
    env: { TEST_BASE_URL: api.url, ...env },
    ...rest,
  });
  const writes = () =>
    api.requests.filter(({ method }) => method !== "GET").map(({ method, path }) => `${method} ${path}`);
  return { ...server, notes, writes, requests: api.requests, url: api.url };
}
