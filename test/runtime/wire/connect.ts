import { connectApi } from "../../../templates/runtime/wire/api.ts";
import { requestText } from "../../../templates/runtime/wire/preview.ts";
import { loopback } from "../../support/loopback.ts";

export const callerWith = (changes = {}) => ({
  id: "local",
  remote: false,
  canAsk: false,
  signal: new AbortController().signal,
  ...changes,
});

export function indexWith({ schemes = {}, ...changes } = {}) {
  const logins = Object.keys(schemes).map((name) => [name]);
  return { name: "shop", headers: {}, domains: {}, schemes, logins, ...changes };
}

/** The API client of a server called `shop`. `send` and `describe` take an operation's members, values and a caller. */
export function connect({ index: changes, env = {}, schemas = {}, ...rest } = {}) {
  const index = indexWith(changes);
  const api = connectApi({ index, env, lookup: (name) => schemas[name], ...rest });
  const using =
    (method) =>
    ({ risk, link, ...given } = {}, values = {}, caller = callerWith()) => {
      const usual = { method: "GET", path: "/things", parameters: [], security: index.logins, reply: { status: 200 } };
      const operation = { ...usual, ...given };
      const step = { name: "step", operation, risk: risk ?? (operation.method === "GET" ? "read" : "write") };
      return api[method]({ step, values, link }, caller, { action: "things.do", arguments: {} });
    };
  return {
    send: using("send"),
    describe: (...given) => using("describe")(...given).then(requestText),
    redact: api.redact,
  };
}

/** The same, against an API on loopback. */
export async function connectLive(answer, { index, ...rest } = {}) {
  const api = await loopback(answer);
  return { ...api, ...connect({ index: { baseUrl: api.url, ...index }, ...rest }) };
}

/** The request that an operation and its values become. */
export async function requestOf(operation, values, options = {}) {
  let seen = {};
  const mock = async (request) => {
    seen = request;
    return { status: 204, headers: {}, body: new Uint8Array() };
  };
  await connect({ ...options, mock }).send(operation, values);
  return { ...seen, target: seen.url.replace(/^\w+:\/\/[^/]+/, "") };
}

/** Gives each reply in turn, and the last one from then on. */
export function inTurn(...replies) {
  return (request, response) => {
    const reply = replies.length > 1 ? replies.shift() : replies[0];
    return typeof reply === "function" ? reply(request, response) : reply;
  };
}

export const refusalOf = (promise) =>
  promise.then(
    () => Promise.reject(new Error("It was not refused.")),
    (error) => error,
  );
