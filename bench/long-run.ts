// `npm run bench:long`: one run past 2³² rounds, checked against what must hold. It takes about a minute.
import assert from "node:assert/strict";
import { simulate } from "semibandit";

const [horizon, gap] = [5e9, 0.25];
const { meanPulls, meanRegret, rounds } = simulate({
  problem: { arms: [0.5, 0.5 - gap] },
  policy: "ucb1",
  horizon,
});
// The worse arm is pulled until its width is the gap. Its mean is then known to ½/√n, so n is known to 1/(Δ√n).
const predicted = (2 * Math.log(horizon)) / gap ** 2;
console.log(
  `pulls ${meanPulls.join(" + ")}, regret ${meanRegret.at(-1)}; 2·ln T / Δ² is ${predicted.toFixed(0)}`,
);

assert.equal(rounds.at(-1), horizon);
assert.equal(meanPulls[0] + meanPulls[1], horizon);
assert.equal(meanRegret.at(-1), gap * meanPulls[1]);
assert.ok(Math.abs(meanPulls[1] / predicted - 1) < 3 / (gap * Math.sqrt(predicted)));
