import { expect, test } from "vitest";
import { shortName } from "../../generator/plan/naming/server-name.ts";

test.each([
  ["GitHub v3 REST API", "github"],
  ["The Movie Database API", "movie_database"],
  ["Swagger Petstore - OpenAPI 3.0", "petstore"],
  ["DEV.to", "devto"],
  ["httpbin.org", "httpbin"],
  ["1Password Connect", "api_1password"],
  ["Café Über", "cafe_uber"],
  ["Supercalifragilisticexpialidocious", "supercalifragili"],
  ["注文", "api"],
  ["", "api"],
])("%j gives %s", (title, name) => expect(shortName(title)).toBe(name));
