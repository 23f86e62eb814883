import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: "test/support/build.ts",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    isolate: false,
    // By default one core is left free, which on a machine with two means no parallel tests.
    maxWorkers: "100%",
  },
});
