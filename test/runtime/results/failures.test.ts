import { expect, test } from "vitest";
import { loopback } from "../../support/loopback.ts";
import { documentWith, serve } from "../../support/server.ts";

const responses = { 200: { description: "", content: { "application/json": { schema: { type: "object" } } } } };
const id = { name: "id", in: "path", required: true, schema: { type: "string" } };
const document = documentWith({
  "/jobs": { get: { responses }, post: { responses } },
  "/jobs/{id}": { get: { parameters: [id], responses } },
  "/errors": { get: { responses } },
});

async function resultOf(route, body, { params = {}, ...reply } = {}) {
  const api = await loopback(() => ({ body, ...reply }));
  const { run } = await serve({ document, env: { TEST_BASE_URL: api.url } });
  return run(route, route.includes("{") ? { id: "7" } : params);
}

test.each([
  ["GET /jobs", { ok: false, error: "no_login" }, "no_login"],
  ["GET /jobs", { success: false, error: "Too many", results: [] }, "Too many"],
  ["GET /jobs", { error: { code: 17, message: "Too many" } }, "Too many"],
  ["GET /jobs", { code: 401, message: "Sign in" }, "Sign in"],
  ["GET /jobs", { data: [{ id: 1 }], errors: [{ message: "Shard 2 is down" }] }, "Shard 2 is down"],
  ["GET /jobs/{id}", { status: "error", message: "Bad key" }, "Bad key"],
  ["GET /jobs/{id}", { data: { job: null }, errors: [{ message: "Bad key" }] }, "Bad key"],
  ["GET /jobs/{id}", { success: false, error: "Too many", retry_after: 3, plan: "free" }, "Too many"],
  ["POST /jobs", { jsonrpc: "2.0", id: 1, error: { message: "Bad key" } }, "Bad key"],
  ["POST /jobs", { success: false, results: [{ ok: true }, { ok: false }] }, "1 of 2 failed"],
  ["POST /jobs", { created: [{ id: 1 }], failed: [{ id: 2, reason: "Twice" }] }, "Twice"],
  ["POST /jobs", { items: [{ add: { status: 201 } }, { add: { status: 409 } }] }, "1 of 2 failed"],
])("%s fails with %j", async (route, body, cause) =>
  expect(await resultOf(route, body)).toMatchObject({ isError: true, text: expect.stringContaining(cause) }),
);

test.each([
  ["GET /jobs/{id}", { id: 7, status: "failed", success: false, error: "Out of memory" }],
  ["GET /jobs/{id}", { job_id: 7, status: "error", message: "Out of memory" }],
  ["GET /jobs/{id}", { status: "failed", error: "Out of memory" }],
  ["GET /jobs", [{ id: 7, status: "failed", error: "Out of memory" }]],
  ["GET /jobs", { ok: true, error: null, errors: [], error_code: 0, items: [] }],
  ["GET /errors", { errors: [{ message: "Out of memory" }] }],
  ["POST /jobs", { id: 7, status: "failed", steps: [{ status: "failed" }] }],
  ["POST /jobs", [{ id: 7, status: "failed", created_at: "2026-01-02" }]],
  ["POST /jobs", [{ id: 7, status: "rejected" }]],
])("%s gives %j as data", async (route, body) => expect((await resultOf(route, body)).isError).toBeFalsy());

test("one failed row of a 207 is shown first", async () => {
  const rows = Array.from({ length: 100 }, (_, at) => ({ id: at + 1, status: at === 95 ? "failed" : "created" }));
  const { isError, text } = await resultOf("POST /jobs", { results: rows }, { status: 207 });
  expect([isError, text]).toEqual([true, expect.stringMatching(/^1 of 100 failed.*\n.*\n.*\n96\|failed\n/)]);
});

test("a sign-in page is no success", async () => {
  const page = "<!doctype html><title>Sign in</title>";
  const { isError, text } = await resultOf("GET /jobs", page, { headers: { "content-type": "text/html" } });
  expect([isError, text]).toEqual([true, expect.stringMatching(/^A web page came in place of data.*Sign in/)]);
});

test("a reply that is nested without end is refused in plain words", async () => {
  const body = "[".repeat(10_000) + "]".repeat(10_000);
  const { isError, text } = await resultOf("GET /jobs", body, { headers: { "content-type": "application/json" } });
  expect([isError, text]).toEqual([true, expect.stringContaining("nested more than 500 levels")]);
});
