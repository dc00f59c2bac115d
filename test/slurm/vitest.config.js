import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/slurm/*.test.js"], testTimeout: 300_000 } });
