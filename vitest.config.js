import { defineConfig } from "vitest/config";

// The mode names the suite: `--mode sweep` runs the files called *.sweep.ts.
export default defineConfig(({ mode }) => ({
  test: {
    include: [`test/**/*.${mode}.ts`],
    exclude: ["test/fixtures/**", "**/node_modules/**"],
    maxWorkers: "100%",
    globalSetup: "test/support/build.ts",
    // Tests start real processes; this only catches a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
