// The main job: bound a coverage problem, build its hard instance, and simulate two policies on it.
import { engine, hardInstance, lowerBounds, simulate } from "semibandit";

const question = { reward: "coverage", means: [0.5, 0, 0], armCount: 100, gap: 0.05, horizon: 1e6 };
const { gap, horizon } = question;
/** @type {(value: number) => string} */
const show = (value) => Math.round(value).toLocaleString("en").padStart(9);

const bounds = lowerBounds(question);
const problem = hardInstance(question);
console.log(`Coverage reward, K = 3 of 100 arms, gap ${gap}, ${show(horizon)} rounds, on ${engine} SIMD`);
console.log(
  `Hard instance: ${problem.actions.sets.length} actions that share the arms ${bounds.shared.join(" and ")}\n`,
);

console.log("Lower bounds on regret");
console.log(
  `  Theorem 1 ${show(bounds.problemDependent * Math.log(horizon))}   asymptotic: ${bounds.problemDependent.toFixed(1)} · ln T`,
);
console.log(
  `  Lemma 7   ${show(bounds.instanceConstant * Math.log(horizon))}   asymptotic: ${bounds.instanceConstant.toFixed(1)} · ln T`,
);
console.log(`  Theorem 2 ${show(bounds.problemIndependent)}   at this horizon, on the worst gap`);
console.log(
  `  Lemma 12  ${show(bounds.horizonBound)}   at this horizon, on the worst gap (${bounds.horizonGap.toFixed(4)})\n`,
);

console.log("Simulated regret, 8 runs");
for (const policy of ["cucb", "bcUcb"]) {
  const { meanRegret, standardError } = simulate({ problem, policy, horizon, runs: 8, seed: 1 });
  const multiple = meanRegret.at(-1) / (bounds.instanceConstant * Math.log(horizon));
  console.log(
    `  ${policy.padEnd(9)} ${show(meanRegret.at(-1))}   ± ${standardError.at(-1).toFixed(0)}, ${multiple.toFixed(1)} times Lemma 7's line`,
  );
}
