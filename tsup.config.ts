import { defineConfig, type Options } from "tsup";

const dts = !process.env.SKIP_TYPES;

// Each entry is one file and shares nothing, so that importing it reads as little as possible.
// Minifying the syntax folds constants, which bundling has made variables, back into the hot loops.
const common: Options = { target: "es2022", splitting: false, minifySyntax: true };

export default defineConfig([
  {
    ...common,
    entry: { index: "src/index.ts", reference: "src/reference.ts" },
    format: ["esm", "cjs"],
    platform: "neutral",
    minify: true,
    dts,
  },
  { ...common, entry: { node: "src/node/index.ts" }, format: ["esm", "cjs"], shims: true, dts },
  { ...common, entry: { worker: "src/node/worker.ts" }, format: "esm" },
  // Split, so that the drawing code loads only when it is used. It calls the package by its public name.
  { ...common, entry: { cli: "src/cli/main.ts" }, format: "esm", splitting: true, external: [/^semibandit/] },
]);
