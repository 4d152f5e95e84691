import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    exclude: ["test/fixtures/**", "**/node_modules/**"],
    maxWorkers: "100%",
    globalSetup: "test/support/build.ts",
    // Tests start real processes; this only catches a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
