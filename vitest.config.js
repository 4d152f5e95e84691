import { defineConfig } from "vitest/config";

// The mode names the suite: `--mode sweep` runs the slow files, called *.sweep.ts; `--mode hosts`, the real hosts.
export default defineConfig(({ mode }) => ({
  test: {
    include: [`test/**/*.${mode}.ts`],
    exclude: ["test/fixtures/**", "**/node_modules/**"],
    maxWorkers: "100%",
    // Files share a worker, so that the source, the compiler and fixtures load once in each. None may leave a mock.
    isolate: false,
    globalSetup: "test/support/global-setup.ts",
    // Tests start real processes; this only catches a hang.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
}));
