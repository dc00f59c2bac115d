// `npm run bench:published`: published regrets beside ours, with more runs than the tests can afford.
import type { Problem } from "semibandit";
import { simulate } from "semibandit/node";
import { figure, table } from "../src/cli/text";
import { cases } from "../test/data/published.json";
import { saveJson } from "./save";

const results = [];
for (const { source, problem, policy, horizon, meanRegret: published } of cases) {
  // MOSS has a heavy tail: one run in thousands loses 25 times the mean.
  const runs = "actions" in problem ? 200 : 5000;
  const ours = await simulate({ problem: problem as Problem, policy, horizon, runs, seed: 1 });
  const [meanRegret, standardError] = [ours.meanRegret, ours.standardError].map(
    (curve) => curve[curve.length - 1],
  );
  results.push({ source, policy, published, meanRegret, standardError });
}

const rows = results.map(({ source, policy, published, meanRegret, standardError }) => [
  source.slice(0, 60),
  JSON.stringify(policy),
  figure(published),
  `${figure(meanRegret)} ± ${standardError.toFixed(1)}`,
]);
console.log(table([["source", "policy", "published", "ours"], ...rows], "llrr"));
saveJson("published.json", results);
