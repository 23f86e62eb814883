import { generateKeyPairSync, sign, X509Certificate } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { givenCredentials } from "../../../templates/runtime/auth/credentials.ts";
import { folderWith } from "../../support/folder.ts";
import { callerWith, connect, connectLive, indexWith } from "../wire/connect.ts";

const index = { schemes: { key: { type: "bearer" } } };

test.each([
  ["SHOP_KEY_FILE", (path) => path],
  [
    "SHOP_KEY_COMMAND",
    (path) => `"${process.execPath}" -e "process.stdout.write(fs.readFileSync(process.argv[1]))" "${path}"`,
  ],
])("%s is read once, and again after a 401", async (variable, settingFor) => {
  const path = join(folderWith({ key: "\ufefffirst-0001\r\n" }), "key");
  let valid = "first-0001";
  const answer = ({ headers }) => (headers.authorization === `Bearer ${valid}` ? { body: [valid] } : { status: 401 });
  const { send, requests } = await connectLive(answer, { index, env: { [variable]: settingFor(path) } });
  await send();
  writeFileSync(path, Buffer.from("\ufeffsecond-0002", "utf16le"));
  await send();
  valid = "second-0002";
  expect((await send({ method: "POST" })).json).toEqual(["[redacted]"]);
  valid = "third";
  await expect(send()).rejects.toThrow("HTTP 401. Check SHOP_KEY");
  expect(requests.map(({ headers }) => headers.authorization.slice(7, 8)).join("")).toBe("fffss");
});

test.each([
  [{ SHOP_KEY_FILE: "no such file" }, "SHOP_KEY_FILE gave no credential (ENOENT)."],
  [{ SHOP_KEY_COMMAND: "echo half-a-secret && exit 3" }, "SHOP_KEY_COMMAND gave no credential (exit code 3)."],
  [{ SHOP_KEY_COMMAND: "exit 0" }, "SHOP_KEY_COMMAND gave no credential (it is empty)."],
])("%j sends nothing", async (env, want) => {
  const { send, requests } = await connectLive(undefined, { index, env });
  await expect(send()).rejects.toMatchObject({ message: want });
  expect(requests).toEqual([]);
});

test("a file makes a server live, and a credential is given in one way only", () => {
  expect(givenCredentials(indexWith(index), { SHOP_KEY_FILE: "a" })).toEqual(["SHOP_KEY_FILE"]);
  expect(() => givenCredentials(indexWith(index), { SHOP_KEY: "a", SHOP_KEY_FILE: "a" })).toThrow("Set only one of");
});

test("a caller cannot name a file or a command", async () => {
  const { send } = await connectLive(undefined, { index });
  const credential = JSON.stringify({ SHOP_KEY_COMMAND: "echo mine" });
  await expect(send({}, {}, callerWith({ credential }))).rejects.toThrow("must have the form");
});

/** A fresh key with a certificate for 127.0.0.1 that it has signed itself (RFC 5280). Node cannot make one. */
function selfSigned(name) {
  const hex = (digits) => Buffer.from(digits, "hex");
  function der(tag, ...parts) {
    const body = Buffer.concat(parts);
    const { length } = body;
    return Buffer.from([
      tag,
      ...(length < 128 ? [] : length < 256 ? [0x81] : [0x82, length >> 8]),
      length & 255,
      ...body,
    ]);
  }
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const algorithm = hex("300506032b6570");
  const subject = der(0x30, der(0x31, der(0x30, hex("0603550403"), der(0x0c, Buffer.from(name)))));
  const validity = der(0x30, der(0x17, Buffer.from("200101000000Z")), der(0x18, Buffer.from("99991231235959Z")));
  const address = der(0xa3, der(0x30, hex("300f0603551d110408300687047f000001")));
  const key = publicKey.export({ type: "spki", format: "der" });
  const signed = der(0x30, hex("a003020102020101"), algorithm, subject, validity, subject, key, address);
  const whole = der(0x30, signed, algorithm, der(0x03, hex("00"), sign(null, signed, privateKey)));
  return { cert: new X509Certificate(whole).toString(), key: privateKey.export({ type: "pkcs8", format: "pem" }) };
}

test("mutual TLS with a private authority, for one server alone", async () => {
  const [ours, theirs] = [selfSigned("client"), selfSigned("api")];
  const api = createServer({ ...theirs, ca: ours.cert, requestCert: true }, (request, response) =>
    response.end(request.socket.getPeerCertificate().subject.CN),
  );
  await once(api.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void api.close().closeAllConnections());
  const folder = folderWith({ ...ours, ca: theirs.cert, other: theirs.key });
  const send = (files) => {
    const env = Object.fromEntries(Object.entries(files).map(([name, file]) => [`SHOP_${name}`, join(folder, file)]));
    return connect({ index: { baseUrl: `https://127.0.0.1:${api.address().port}` }, env }).send({ method: "POST" });
  };
  expect((await send({ CA_CERT: "ca", CLIENT_CERT: "cert", CLIENT_KEY: "key" })).text).toBe("client");
  await expect(send({ CLIENT_CERT: "cert", CLIENT_KEY: "key" })).rejects.toThrow("For a private CA, set SHOP_CA_CERT.");
  await expect(send({ CA_CERT: "ca" })).rejects.toThrow("127.0.0.1");
  await expect(send({ CLIENT_CERT: "cert" })).rejects.toThrow("SHOP_CLIENT_CERT is set, but SHOP_CLIENT_KEY is not.");
  await expect(send({ CLIENT_CERT: "cert", CLIENT_KEY: "other" })).rejects.toThrow("are no usable pair");
  await expect(send({ CA_CERT: "key" })).rejects.toThrow("SHOP_CA_CERT must name a PEM file with a certificate.");
});
