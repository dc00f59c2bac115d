// `npm run bench:slopes`: the policies against the theory. It measures regret, not time, so it is the same everywhere.
import { type Arm, hardInstance, lowerBounds, type Policy, regretGrowth } from "semibandit";
import { simulate } from "semibandit/node";
import { figure, table } from "../src/cli/text";
import { saveJson } from "./save";

const gaussian = (varianceKnown: boolean): Arm[] =>
  [1, 0, -0.5, -1].map((mean) => ({ type: "gaussian", mean, variance: 1, varianceKnown }));

const CLASSES: [string, Arm[], string[]][] = [
  ["Bernoulli", [0.6, 0.4, 0.3, 0.2], ["klUcb", "thompson", "imed"]],
  ["Gaussian, known variance", gaussian(true), ["ucb", "klUcb", "thompson", "imed"]],
  ["Gaussian, unknown variance", gaussian(false), ["ucbNormal"]],
  ["uniform", [0.5, 0.3, 0.2, 0].map((low) => ({ type: "uniform", low, high: low + 1 })), ["ucbUniform"]],
];
const [SLOPE_HORIZON, SLOPE_RUNS] = [1e6, 400];

const slopes: Record<string, Policy | number>[] = [];
for (const [name, arms, policies] of CLASSES) {
  for (const policy of policies) {
    console.error(name, policy);
    // In batches with seeds of their own, whose spread gives the slope's standard error.
    const batches = 10;
    const found: number[] = [];
    let constant = 0;
    for (let seed = 0; seed < batches; seed++) {
      const result = await simulate({
        problem: { arms },
        policy,
        horizon: SLOPE_HORIZON,
        runs: SLOPE_RUNS / batches,
        seed,
      });
      found.push(regretGrowth(result).slope);
      constant = result.bounds.asymptoticConstant as number;
    }
    const slope = found.reduce((a, b) => a + b) / batches;
    const variance = found.reduce((sum, each) => sum + (each - slope) ** 2, 0) / (batches - 1);
    slopes.push({
      arms: name,
      policy,
      constant,
      slope,
      standardError: Math.sqrt(variance / batches),
      ratio: slope / constant,
    });
  }
}

// Merlis & Mannor's instance for coverage: one arm at ½ and K − 1 at 0, which all the actions share.
const [ACTIONS, GAP, SIZE_HORIZON, SIZE_RUNS] = [10, 0.1, 1e6, 20];
const sizes: Record<string, number>[] = [];
for (const size of [1, 2, 4, 8, 16, 32, 64]) {
  console.error(`K = ${size}`);
  const means: number[] = Array.from({ length: size }, (_, arm) => (arm === 0 ? 0.5 : 0));
  const question = { reward: "coverage", armCount: ACTIONS + size - 1, gap: GAP, horizon: SIZE_HORIZON };
  const problem = hardInstance({ ...question, means });
  // The same gap with nothing shared: every action has K − 1 arms at 0 of its own to learn.
  const disjoint = {
    reward: "coverage",
    arms: Array.from({ length: ACTIONS }, (_, action) =>
      means.with(0, action === 0 ? 0.5 : 0.5 - GAP),
    ).flat(),
    actions: {
      type: "list" as const,
      sets: Array.from({ length: ACTIONS }, (_, action) => means.map((_, i) => action * size + i)),
    },
  };
  const row: Record<string, number> = {
    K: size,
    "Lemma 7": (lowerBounds({ ...question, means }).instanceConstant as number) * Math.log(SIZE_HORIZON),
  };
  for (const [suffix, each] of [
    ["", problem],
    [", disjoint", disjoint],
  ] as const) {
    for (const policy of ["cucb", "bcUcb"]) {
      const { meanRegret } = await simulate({
        problem: each,
        policy,
        horizon: SIZE_HORIZON,
        runs: SIZE_RUNS,
        seed: size,
      });
      row[policy + suffix] = meanRegret.at(-1) as number;
    }
  }
  sizes.push(row);
}

for (const rows of [slopes, sizes]) {
  const cells = rows.map((row) =>
    Object.values(row).map((value) => (typeof value === "number" ? figure(value) : String(value))),
  );
  console.log(`${table([Object.keys(rows[0]), ...cells], "lrrrrr")}\n`);
}
saveJson("slopes.json", { slopes, sizes });
