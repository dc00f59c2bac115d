import { defineConfig } from "vitest/config";

// These tests see the package only as it is installed from its tarball, outside the checkout.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    include: ["*.test.js"],
    globalSetup: "./pack-and-install.js",
    maxWorkers: 2,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
