import SwaggerParser from "@apidevtools/swagger-parser";
import Ajv from "ajv";
import { expect, onTestFinished } from "vitest";
import { loopback } from "../support/loopback.ts";
import { serve } from "../support/server.ts";

const ajv = new Ajv({ strict: false, validateFormats: false });
const coercing = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

const LOGINS = {
  devto: { env: { DEVTO_API_KEY: "key-for-tests" }, header: ["api-key", "key-for-tests"] },
  flipkart: {
    env: { FLIPKART_CLIENT_ID: "app", FLIPKART_CLIENT_SECRET: "secret-for-tests" },
    header: ["authorization", "Bearer token-for-tests"],
  },
};

/**
 * A shipped server, live against a loopback API that checks each request against the OpenAPI document itself,
 * without the generator's help. `answer(operation, request)` gives the reply to a request that passes.
 */
export async function standIn(name, answer, env = {}) {
  const document = await SwaggerParser.dereference(`specs/${name}.openapi.yaml`);
  const faults = [];
  onTestFinished(() => expect(faults).toEqual([]));
  const api = await loopback((request) => {
    if (request.path === "/oauth-service/oauth/token") return token(request, faults);
    const route = routeOf(document, request);
    const found = route ? faultsOf(route, request, name, document) : ["no such operation"];
    faults.push(...found.map((fault) => `${request.method} ${request.url}: ${fault}`));
    return found.length > 0 ? { status: 400 } : answer(`${request.method} ${route.path}`, request);
  });
  const prefix = name.toUpperCase();
  const settings = {
    ...LOGINS[name].env,
    [`${prefix}_BASE_URL`]: api.url,
    [`${prefix}_ADS_BASE_URL`]: api.url,
    ...env,
  };
  const server = await serve({ document: `specs/${name}.openapi.yaml`, env: settings });
  const bodiesTo = (path) => api.requests.filter((each) => each.path === path && each.text).map((each) => each.json());
  return { ...server, requests: api.requests, bodiesTo };
}

function token({ method, query, headers }, faults) {
  const given = [method, query.get("grant_type"), query.get("scope"), headers.authorization].join(" ");
  if (given !== `GET client_credentials Seller_Api Basic ${btoa("app:secret-for-tests")}`) faults.push(given);
  return { body: { access_token: "token-for-tests", token_type: "bearer", expires_in: 5_000_000 } };
}

function routeOf(document, request) {
  const routes = Object.entries(document.paths).flatMap(([path, item]) => {
    const match = new RegExp(`^${path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(request.path);
    const operation = item[request.method.toLowerCase()];
    return match && operation ? [{ path, operation, segments: match.groups ?? {} }] : [];
  });
  const wildness = ({ segments, operation }) =>
    Object.keys(segments).length * 2 + parameterFaults(operation, segments, request).length / 10;
  return routes.sort((a, b) => wildness(a) - wildness(b))[0];
}

function parameterFaults({ parameters = [] }, segments, { query }) {
  const strangers = [...query.keys()].filter((key) => !parameters.some(({ name }) => name === key));
  const wrong = parameters.filter(({ name, required, schema, in: place }) => {
    const text = place === "path" ? segments[name] : query.get(name);
    return text == null ? required : !coercing.validate(schema, schema.type === "array" ? text.split(",") : text);
  });
  return [...strangers, ...wrong.map(({ name }) => name)].map((name) => `wrong parameter ${name}`);
}

const isCancelledByNobody = (filter) => filter?.type === "cancelled" && !filter.cancellationType;

function faultsOf({ operation, segments }, request, name, document) {
  const [header, value] = LOGINS[name].header;
  const schema = operation.requestBody?.content["application/json"].schema;
  const hasBody = request.text || operation.requestBody?.required;
  return [
    ...parameterFaults(operation, segments, request),
    (operation.security ?? document.security).length > 0 && request.headers[header] !== value && "no credential",
    name === "devto" && request.headers.accept !== "application/vnd.forem.api-v1+json" && "not version 1",
    request.text && isCancelledByNobody(request.json().filter) && "no cancellationType",
    hasBody && !(schema && request.text && ajv.validate(schema, request.json())) && `wrong body: ${ajv.errorsText()}`,
  ].filter(Boolean);
}
