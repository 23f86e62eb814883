import { describe, expect, test } from "vitest";
import { secretKind } from "../../templates/model/secret-names.ts";
import { handleIn } from "../support/connect.ts";
import { loopback } from "../support/loopback.ts";
import { documentWith, planOf, serve } from "../support/server.ts";

const json = (schema) => ({ content: { "application/json": { schema } } });
const text = { type: "string" };
const id = { name: "id", in: "path", required: true, schema: text };
const user = {
  type: "object",
  properties: { name: text, ssn: text, password: text, pin: { ...text, format: "password" }, code: text },
};
const responses = (schema) => ({ 200: { description: "", ...json(schema) } });
const document = documentWith({
  "/users": {
    get: {
      parameters: [
        { name: "starting_after", in: "query", schema: text },
        { name: "limit", in: "query", schema: { type: "integer" } },
      ],
      responses: responses({
        properties: {
          data: { type: "array", items: { properties: { id: text, ...user.properties } } },
          has_more: { type: "boolean" },
        },
      }),
    },
  },
  "/users/{id}": {
    parameters: [id],
    get: { responses: responses(user) },
    put: { requestBody: json(user), responses: responses(user) },
  },
  "/users/{id}/api-keys": { parameters: [id], get: {}, post: {} },
  "/users/{id}/letters": { parameters: [id], post: { requestBody: json({ type: "object" }) } },
});

const ANA = { id: "u1", name: "Ana", ssn: "078-05-1120", password: "swordfish", pin: "4711", code: "open" };
const HIDDEN = /078-05-1120|swordfish|4711/;

async function served({ answer, actions, top = { hide: ["ssn"] }, hooks } = {}) {
  const stored = { ...ANA };
  const api = await loopback((request) => {
    const special = answer?.(request);
    if (special) return special;
    if (request.method === "PUT") Object.assign(stored, request.json());
    return { body: request.path === "/users" ? { data: [stored], has_more: false } : stored };
  });
  const annotations = { name: "test", ...top, tools: actions && { people: { actions } } };
  return { ...api, stored, ...(await serve({ document, annotations, hooks, env: { TEST_BASE_URL: api.url } })) };
}

test.each([
  ["password db_password passwordHash smtp_pass PASSWD", "password"],
  ["secret clientSecret webhook_signing_secret clientsecret recovery_codes", "secret"],
  ["api_key APIKEY privateKey SecretAccessKey private_key_pem", "key"],
  ["token access_token refreshToken Authorization", "token"],
  ["nextPageToken continuation_token sync_token total_tokens max_tokens token_type has_password", undefined],
  ["key public_key sort_key api_key_id secret_name password_changed_at pass code is_secret", undefined],
])("%s announce %s", (names, kind) => {
  expect(names.split(" ").filter((name) => secretKind(name) !== kind)).toEqual([]);
});

describe("a hidden value is in no", () => {
  test.each([{}, { detail_level: "full" }, { fields: ["name", "ssn", "password", "pin"] }])(
    "view: %j",
    async (view) => {
      const { run } = await served();
      for (const result of [await run("GET /users", view), await run("GET /users/{id}", { id: "u1", ...view })]) {
        expect(result.text).toContain("Ana");
        expect(result.text).not.toMatch(HIDDEN);
      }
    },
  );

  test("filter", async () => {
    const { run } = await served();
    const [right, wrong] = [
      await run("GET /users", { where: { pin: "4711" } }),
      await run("GET /users", { where: { pin: "1" } }),
    ];
    expect(right.text).toBe("where: pin is hidden, so it cannot be compared.");
    expect(wrong).toEqual(right);
  });

  test("column, result or guard that renames it", async () => {
    const lookup = { name: "user", operation: "GET /users/{id}" };
    const { run } = await served({
      actions: {
        column: { operation: "GET /users", columns: { who: "name", number: "ssn" } },
        result: { operation: "GET /users/{id}", result: "{who: reply.name, all: join('', [reply.ssn, reply.pin])}" },
        guard: {
          steps: [{ ...lookup, refuse: [{ if: "user.pin == '4711'", message: "{user.name} has {user.pin}." }] }],
          operation: "POST /users/{id}/letters",
        },
      },
    });
    const results = [
      await run("people.column"),
      await run("people.result", { id: "u1" }),
      await run("people.guard", { id: "u1" }),
    ];
    expect(results.map((result) => [result.text.includes("Ana"), HIDDEN.test(result.text)])).toEqual(
      Array(3).fill([true, false]),
    );
    expect(results[2].text).toBe("Ana has [redacted].");
  });

  test("preview of an update, whatever is guessed", async () => {
    const { run } = await served();
    const preview = async (pin) =>
      (await run("PUT /users/{id}", { id: "u1", pin }, { preview: true })).text.replace(/"confirm":"\w+"/, "");
    const wrong = await preview("0000");
    expect(wrong).toContain('pin: "[redacted]" → "0000"');
    expect(wrong).not.toMatch(HIDDEN);
    expect(await preview("4711")).toBe(wrong.replaceAll("0000", "4711"));
  });

  test("preview or refusal of a step that sends it on", async () => {
    const send = { "body.to": "user.name", "body.number": "user.ssn", "body.size": "length(user.password)" };
    const { run, requests } = await served({
      answer: (request) =>
        request.method === "POST" && { status: 422, body: { message: `Bad: ${request.text}`, sent: ANA } },
      actions: {
        write: { steps: [{ name: "user", operation: "GET /users/{id}" }], operation: "POST /users/{id}/letters", send },
      },
    });
    const preview = await run("people.write", { id: "u1" }, { preview: true });
    expect(preview.text).toContain('{"to":"Ana","number":"[redacted]","size":"[redacted]"}');
    const refusal = await run("people.write", { id: "u1" });
    expect(requests.at(-1).json()).toEqual({ to: "Ana", number: ANA.ssn, size: 9 });
    expect(refusal.text).toContain("HTTP 422: Bad:");
    expect(refusal.text).not.toMatch(HIDDEN);
  });

  test("line of a change or its undo, which restores the real value", async () => {
    const edit = {
      arguments: { id: "string", "number?": "string" },
      steps: [{ name: "user", operation: "GET /users/{id}" }],
      operation: "PUT /users/{id}",
      send: { ssn: "number", name: "user.name", password: "user.password", pin: "user.pin", code: "user.code" },
      record: "{number: user.ssn}",
      undo: "restore",
    };
    const { run, stored } = await served({ actions: { edit } });
    const preview = await run("people.edit", { id: "u1", number: "1" }, { preview: true });
    const done = await run("people.edit", { id: "u1", number: "1" });
    expect([stored.ssn, stored.password]).toEqual(["1", "swordfish"]);
    expect(done.text).toContain("number: sent, and hidden");
    const undo = handleIn(done, "undo");
    const undoPreview = await run("people.edit", { undo }, { preview: true });
    stored.ssn = "2";
    const stale = await run("people.edit", { undo });
    expect(stale.text).toBe("Not undone: the record has changed since.\nnumber: changed");
    stored.ssn = "1";
    const undone = await run("people.edit", { undo });
    expect(stored).toEqual(ANA);
    expect(undoPreview.text).toContain('"ssn":"[redacted]"');
    expect([preview, done, undoPreview, undone].map((result) => result.text).join()).not.toMatch(HIDDEN);
  });

  test("later page, though the cursor is made of it", async () => {
    const people = Array.from({ length: 25 }, (_, n) => ({ id: `hush-${n + 100}`, name: `P${n}` }));
    const answer = ({ query }) => {
      const start = people.findIndex((each) => each.id === query.get("starting_after")) + 1;
      return { body: { data: people.slice(start, start + 10), has_more: start + 10 < 25 } };
    };
    const { run } = await served({ answer, top: { hide: "id" } });
    let [all, params] = ["", { detail_level: "full" }];
    while (params) {
      const result = await run("GET /users", params);
      all += result.text;
      params = handleIn(result, "cursor") && { cursor: handleIn(result, "cursor") };
    }
    expect([all.match(/P\d+/g).length, all.includes("hush")]).toEqual([25, false]);
  });

  test("program", async () => {
    const { call } = await served();
    const { text } = await call("test_run", {
      code: 'return JSON.stringify(await api("GET /users")).split("").reverse().join("")',
    });
    expect([...text].reverse().join("")).toMatch(/Ana.*\[redacted\]/);
    expect([...text].reverse().join("")).not.toMatch(HIDDEN);
  });
});

const shownOf = async (body, top = {}, key = "GET /users/{id}", headers = {}) => {
  const { run } = await served({ answer: () => ({ body, headers }), top });
  return (await run(key, { id: "u1", detail_level: "full" })).text;
};

test.each([
  [{ token: "ETH", secret: false, password: null, api_key: "", secret_ref: "a", tokens: 5 }, {}, undefined],
  [{ env: [{ name: "DB_PASSWORD", value: "x" }] }, {}, { env: [{ name: "DB_PASSWORD", value: "[redacted]" }] }],
  [{ url: "db://u:p4ss-w0rd@h", password: "p4ss-w0rd" }, {}, { url: "db://u:[redacted]@h", password: "[redacted]" }],
  [{ password: "x", pin: "1" }, { show: ["password", "pin"] }, undefined],
  [{ password: "x" }, { show: "password", hide: "pass*" }, { password: "[redacted]" }],
  [{ a: { b: [{ c: 1 }], c: 2 }, c: 3 }, { hide: "a.*.c" }, { a: { b: [{ c: "[redacted]" }], c: "[redacted]" }, c: 3 }],
])("%j under %j", async (body, top, want) => {
  expect(JSON.parse(await shownOf(body, top))).toEqual(want ?? body);
});

test.each([
  [
    "application/xml",
    '<u pin="1"><name>Ana</name><password>x</password></u>',
    '<u pin="[redacted]"><name>Ana</name><password>[redacted]</password></u>',
  ],
  ["application/x-ndjson", '{"pin":"1"}\n{"a":1}', '{"pin":"[redacted]"}\n{"a":1}'],
])("the fields of %s are hidden too", async (type, body, want) => {
  expect(await shownOf(body, {}, undefined, { "content-type": type })).toContain(want.split("\n")[0]);
});

test.each([
  ["text/csv", 'name,SSN,note\r\n"Ana, ""A""",078,"a\nb"\r\nBo,,x', 'name,SSN,note\r\n"Ana, ""A""",#,"a\nb"\r\nBo,,x'],
  ["text/csv", "Report\nname;Tax ID;billing.street\nAna;7;Elm", "Report\nname;Tax ID;billing.street\nAna;#;#"],
  ["text/csv", "ssn\n078\n", "ssn\n#\n"],
  ["text/csv", "name,value\nDB_PASSWORD,x\nPORT,80", "name,value\nDB_PASSWORD,#\nPORT,80"],
  ["text/tab-separated-values", "name\tpassword\nAna, B\tx", "name\tpassword\nAna, B\t#"],
  ["text/plain", "name,ssn\nAna,078", "name,ssn\nAna,#"],
  ["application/yaml", "- name: Ana\n  ssn: 078 05\n    1120\n  age: 3", "- name: Ana\n  ssn: #\n  age: 3"],
  ["application/yaml", "billing:\n- a: 1\n  b: 2\npassword: |\n  x\nz: 1", "billing: #\npassword: #\nz: 1"],
  ["text/yaml", "owner:\n  email: a\nemail: b", "owner:\n  email: #\nemail: b"],
  ["text/yaml", "owner: {email: a, id: 1}\na: &x 078\nssn: *x", "owner: {email: #, id: 1}\na: #\nssn: #"],
  ["text/yaml", "- name: DB_PASSWORD\n  value: x\n- value: y", "- name: DB_PASSWORD\n  value: #\n- value: y"],
  ["text/event-stream", 'id: 1\ndata: {"owner":{"email":"a"}}\n\n', 'id: 1\ndata: {"owner":{"email":"#"}}\n\n'],
  ["text/event-stream", 'data: {"billing":\ndata: {"a":1}}\n\n', 'data: {"billing":"#"}\n\n'],
  ["text/plain", '{"ssn":1}\n{"a":1,"ssn":"07', '{"ssn":"#"}\n{"a":1,"ssn":#'],
  ["text/plain", "export API_KEY=a b\nPORT=80\n[owner]\nemail = a", "export API_KEY=#\nPORT=80\n[owner]\nemail = #"],
  ["text/plain", 'ssn=078 user=ana password="a b" ok=1', "ssn=# user=ana password=# ok=1"],
  ["text/plain", '10:00 saved billing={"a":1}', "10:00 saved billing=#"],
  ["text/plain", "user ssn: 078 05 1120, age: 3\n-ssn: 2", "user ssn: #, age: 3\n-ssn: #"],
  ["text/plain", 'f({ secret: given, token: "t-123456" });', "f({ secret: given, token: # });"],
  ["text/yaml", "- value: x\n  name: DB_PASSWORD", "- value: #\n  name: DB_PASSWORD"],
  ["text/plain", "Host=db;Password=abc;", "Host=db;Password=#;"],
  ["text/plain", "Name: Ana\nTax ID: 12 34", "Name: Ana\nTax ID: #"],
  ["text/plain", "token = getToken();\npassword: $PASSWORD", "token = getToken();\npassword: $PASSWORD"],
])("hidden fields in %s: %j", async (type, body, want) => {
  const top = { hide: ["ssn", "tax_id", "billing", "owner.email"] };
  const { call } = await served({ top, answer: () => ({ body, headers: { "content-type": type } }) });
  const { text } = await call("test_run", { code: 'JSON.stringify([await api("GET /users/u1")])' });
  expect(text).toContain(JSON.stringify([want.replaceAll("#", "[redacted]")]));
});

test("a refusal in text hides fields too, and keeps its explanation", async () => {
  const body = "ssn: 078-05-1120\npassword: is too short";
  const { run } = await served({ answer: () => ({ status: 422, body, headers: { "content-type": "text/plain" } }) });
  expect((await run("GET /users/{id}", { id: "u1" })).text).toContain("ssn: [redacted] password: is too short");
});

test("a pattern that no schema has is warned of, with its place", async () => {
  const actions = { get: { operation: "GET /users/{id}", hide: "data.name" } };
  const annotations = {
    name: "test",
    hide: ["pasword", "data.ssn", "*_more", "data.*"],
    tools: { people: { actions } },
  };
  const { warnings } = await planOf({ document, annotations });
  expect(warnings.filter(({ code }) => code === "unmatched-hide")).toMatchObject([
    { message: expect.stringMatching(/pasword.*password/), place: expect.stringMatching(/test.mcp.yaml:\d/) },
    { message: expect.stringContaining("data.name") },
  ]);
});

test("an action whose purpose is to issue a secret shows that secret, and no other", async () => {
  const body = { api_key: "k-1", owner: { password: "swordfish" } };
  expect(await shownOf(body, {}, "POST /users/{id}/api-keys")).toMatch(/"k-1".*\[redacted\]/);
  expect(await shownOf(body, {}, "GET /users/{id}/api-keys")).not.toContain("k-1");
});

test("a list's own cursor is no secret", async () => {
  const cursor = {
    name: "batch_token",
    in: "query",
    description: "A pagination cursor for the next page.",
    schema: text,
  };
  const reply = { properties: { items: { type: "array", items: user }, batch_token: text } };
  const { plan } = await planOf({
    document: documentWith({ "/users": { get: { parameters: [cursor], responses: responses(reply) } } }),
  });
  expect(Object.values(plan.actions).flatMap(Object.values)).toMatchObject([{ show: ["batch_token"] }]);
});

test("a failure inside a success hides its fields too", async () => {
  const { run } = await served({ answer: () => ({ body: { ok: false, error: "locked", ssn: ANA.ssn } }) });
  expect((await run("GET /users")).text).toMatch(/failure.*ssn: \[redacted\]/);
});

test("a refusal keeps its explanation of a secret field", async () => {
  const { run } = await served({ answer: () => ({ status: 422, body: { errors: { password: ["is too short"] } } }) });
  expect((await run("GET /users/{id}", { id: "u1" })).text).toBe("HTTP 422: password: is too short.");
});

test("the result hook shapes a preview, and cannot change what steps send", async () => {
  const hooks = { result: (value) => void delete value.code };
  const write = {
    steps: [{ name: "user", operation: "GET /users/{id}" }],
    operation: "POST /users/{id}/letters",
    send: { "body.text": "user.code" },
  };
  const { run, requests } = await served({ hooks, actions: { write } });
  expect((await run("PUT /users/{id}", { id: "u1", code: "new" }, { preview: true })).text).not.toContain("open");
  expect((await run("people.write", { id: "u1" }, { preview: true })).text).toContain('{"text":"[redacted]"}');
  await run("people.write", { id: "u1" });
  expect(requests.at(-1).json()).toEqual({ text: "open" });
});

test("a mark is never written back", async () => {
  const { run, requests } = await served();
  const result = await run("PUT /users/{id}", { id: "u1", code: "key = [redacted]\n" });
  expect(result.text).toMatch(/^Not sent: code holds \[redacted\].* Leave that field out/);
  expect(requests).toEqual([]);
});
