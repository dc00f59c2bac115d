import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { project, requireInstalled } from "./installed.js";

const BUDGET_BYTES = 60_000;

const { metafile, outputFiles } = await build({
  stdin: { contents: 'export * from "semibandit";', resolveDir: project },
  absWorkingDir: project,
  bundle: true,
  minify: true,
  format: "esm",
  // Left as imports, so that a test can name them.
  external: ["node:*"],
  metafile: true,
  write: false,
});
const [bundle] = outputFiles;

it("the main entry is within its budget, gzipped with its dependencies and the binary", async ({
  annotate,
}) => {
  const binary = readFileSync(requireInstalled.resolve("semibandit/semibandit.wasm"), "hex");
  expect(bundle.text.includes(binary), "the binary is inlined").toBe(true);
  const { length } = gzipSync(bundle.contents, { level: 9 });
  await annotate(`${length} of ${BUDGET_BYTES} bytes`);
  expect(length).toBeLessThan(BUDGET_BYTES);
});

it("the main entry takes in none of the command line's libraries, and nothing from Node", () => {
  const packages = Object.keys(metafile.inputs).flatMap(
    (path) => path.match(/(?<=node_modules\/)[^/]+/g) ?? [],
  );
  expect(new Set(packages)).toEqual(new Set(["semibandit", "valibot", "jsep", "fastest-levenshtein"]));
  expect(Object.values(metafile.outputs).flatMap(({ imports }) => imports)).toEqual([]);
});
