import { defineConfig } from "vitest/config";

// Tests import the built package, as users do; Node runs it untransformed, at full speed.
export default defineConfig({
  test: {
    include: ["test/*.test.js"],
    maxWorkers: "100%",
    testTimeout: 60_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
