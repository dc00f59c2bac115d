import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { checkout, install, run } from "./commands.js";
import { emptyFolder, requireInstalled, tarball } from "./installed.js";

const library = requireInstalled("semibandit");
const example = emptyFolder();
let bound;

/** Evenly scattered over (0, 1), so that no two SIMD lanes hold the same number. */
const scattered = (length, step) => Float64Array.from({ length }, (_, i) => ((i + 1) * step) % 1);

beforeAll(async () => {
  const filter = (path) => !["node_modules", "build"].includes(basename(path));
  cpSync(join(checkout, "examples", "as-bind"), example, { recursive: true, filter });
  await install(example, tarball);
  await run(example, "npm", "run", "build");
  bound = await import(join(example, "src", "kernels.ts"));
});

it.each([
  [1, 1],
  [5, 333],
  [32, 100],
  [67, 20_001],
])("sampleCorrelated gives the library's bytes for K = %i and %i rows", (size, rows) => {
  const sample = ({ sampleCorrelated }) => {
    const into = new Uint8Array(size * rows).fill(2);
    return sampleCorrelated({ means: scattered(size, Math.SQRT2), into, seed: 2 ** 40 + 5, batch: 3 });
  };
  expect(Buffer.compare(sample(bound), sample(library))).toBe(0);
});

it.each(["ucb1", "bcUcb"])(
  "ucbIndices gives the library's bits for %s, as sizes and counts change",
  (policy) => {
    for (const armCount of [1, 16, 10_001, 7]) {
      const counts = scattered(armCount, Math.PI).map((share, arm) =>
        arm === 3 ? 0 : Math.ceil(5000 * share),
      );
      const sums = scattered(armCount, Math.SQRT2).map((mean, arm) => Math.floor(mean * counts[arm]));
      for (const round of [1, 977, 1e12]) {
        counts[0]++;
        const indices = ({ ucbIndices }) =>
          ucbIndices({ policy, round, counts, sums, into: new Float64Array(armCount) });
        expect(indices(bound)).toEqual(indices(library));
      }
    }
  },
);

it("ucbIndices reports an impossible count", () => {
  const [counts, sums, into] = [[-1], [0], [0]].map((column) => Float64Array.from(column));
  expect(() => bound.ucbIndices({ policy: "ucb1", round: 2, counts, sums, into })).toThrow(RangeError);
});

it.each([
  ["hull", 1],
  ["hull", 13],
  ["hull", 1001],
  ["exhaustive", 5],
  ["exhaustive", 18],
])("hardestSubset finds the library's set by %s for K = %i", (method, size) => {
  const gradient = scattered(size, Math.PI).map((slope) => slope - 0.4);
  const input = { means: scattered(size, Math.SQRT2), gradient, method };
  const [found, expected] = [bound.hardestSubset(input), library.hardestSubset(input)];
  expect(found.shared).toEqual(expected.shared);
  // The library sums the value in another order.
  expect(found.value / expected.value).toBeCloseTo(1, 12);
});

it("the simulator plays the same actions as on the library, and learns the best one", async () => {
  const { experiment, outcome } = JSON.parse(await run(example, "npm", "start", "--silent"));
  const { simulate } = await import(join(example, "src", "simulator.ts"));
  expect(outcome).toEqual(simulate(library, experiment));
  expect(outcome.plays.at(-1)).toBeGreaterThan(experiment.horizon / 2);
});

it("the host code and its benchmark pass the type checker", async () => {
  const filesRead = await run(example, "npm", "run", "typecheck", "--", "--listFiles");
  expect(filesRead).toContain("src/bench.ts");
});
