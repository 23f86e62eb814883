import { expect, test } from "vitest";
import { readAddresses } from "../../../templates/runtime/http/base-url.ts";
import { connect, indexWith } from "./connect.ts";

const addresses = (override, env = {}) =>
  readAddresses(indexWith({ baseUrl: "https://api.test/v1" }), { SHOP_BASE_URL: override, ...env }, false);

test.each([
  [undefined, undefined, "https://api.test/v1"],
  [undefined, "https://files.test", "https://files.test"],
  ["http://box.test/api/", undefined, "http://box.test/api"],
  ["http://box.test/api", "https://api.test/v1/beta", "http://box.test/api/beta"],
  ["http://box.test/api", "https://api.test/v10", "http://box.test/v10"],
  ["http://box.test/api", "https://files.test", "http://box.test/api"],
  ["https://api.test/v2", "https://files.test", "https://files.test"],
])("with the override %s, an operation on %s goes to %s", (override, baseUrl, want) => {
  expect(addresses(override).baseOf({ baseUrl })).toBe(want);
});

test.each([
  [undefined, "/token", "https://api.test/token"],
  ["http://box.test", "/token", "http://box.test/token"],
  ["http://box.test/api", "https://api.test/v1/token?a=1", "http://box.test/api/token?a=1"],
  ["http://box.test/api", "https://login.test/token", "https://login.test/token"],
])("with the override %s, the token URL %s is %s", (override, declared, want) => {
  expect(addresses(override).tokenUrl(declared)).toBe(want);
});

test("an operation's own setting wins, and is named when unset", () => {
  const operation = { baseUrlSetting: "SHOP_ADS_URL" };
  expect(addresses("http://box.test", { SHOP_ADS_URL: "http://ads.test/" }).baseOf(operation)).toBe("http://ads.test");
  expect(() => addresses("http://box.test").baseOf(operation)).toThrow("Set SHOP_ADS_URL");
});

test("a live call with no address says what to set", async () => {
  const { send } = connect({ index: { basePath: "/api/v1" } });
  await expect(send()).rejects.toThrow("Set SHOP_BASE_URL, as in https://HOST/api/v1.");
});

test.each([
  ["SHOP_BASE_URL", "box.test:80"],
  ["SHOP_BASE_URL", "ftp://box.test"],
  ["SHOP_BASE_URL", "https://me:hunter2@box.test"],
  ["SHOP_BASE_URL", "https://box.test?key=hunter2"],
  ["SHOP_TIMEOUT", "30s"],
  ["SHOP_MAX_MB", "0"],
])("%s=%s is refused at start, without an echo", (variable, value) => {
  expect(() => connect({ env: { [variable]: value } })).toThrow(new RegExp(`^${variable} (?!.*hunter2)`));
});
