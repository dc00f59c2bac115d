import { defineConfig } from "tsup";

// Each entry is one file: nothing is shared, so that importing one reads as little as possible.
export default defineConfig({
  entry: { index: "src/index.ts", reference: "src/reference.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  splitting: false,
  dts: !process.env.SKIP_TYPES,
  // Folds constants, which bundling has turned into variables, back into the hot loops.
  minifySyntax: true,
  clean: true,
});
