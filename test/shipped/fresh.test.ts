import { expect, test } from "vitest";
import { check } from "../../generator/index.ts";

test.each(["devto", "flipkart"])("generated/%s is fresh and free of warnings (npx mcp-gen)", async (name) => {
  const { files, blockers, warnings, fresh } = await check({ spec: `specs/${name}.mcp.yaml` });
  expect([...Object.values(files).flat(), ...blockers, ...warnings]).toEqual([]);
  expect(fresh).toBe(true);
});
