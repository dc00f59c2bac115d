// BC-UCB on a hard problem with a linear reward, on whichever kernels it is given.
import type { Kernels } from "./kernels";

export interface Experiment {
  /** Of the best action's arms. */
  means: number[];
  actionCount: number;
  /** What every other action loses in a round. */
  gap: number;
  horizon: number;
  seed: number;
}

export interface Outcome {
  /** The positions in `means` of the arms that all actions share. */
  shared: number[];
  /** Per action. The last action is the best, and ties go to the first. */
  plays: number[];
  regret: number;
}

function bestAction(indices: Float64Array, size: number): number {
  let best = 0;
  let bestScore = -Infinity;
  for (let action = 0; action < indices.length / size; action++) {
    let score = 0;
    for (let i = 0; i < size; i++) score += indices[action * size + i];
    if (score > bestScore) [best, bestScore] = [action, score];
  }
  return best;
}

export function simulate(kernels: Kernels, { means, actionCount, gap, horizon, seed }: Experiment): Outcome {
  const gradient = new Float64Array(means.length).fill(1);
  const { shared } = kernels.hardestSubset({ means: Float64Array.from(means), gradient });
  // Shared arms add the same to every action, so only each action's own arms are simulated.
  const own = Float64Array.from(means.filter((_, arm) => !shared.includes(arm)));
  const size = own.length;
  const lowered = own.map((mean) => mean - gap / size);
  const observations = Array.from({ length: actionCount }, (_, action) =>
    kernels.sampleCorrelated({
      means: action === actionCount - 1 ? own : lowered,
      into: new Uint8Array(horizon * size),
      seed,
      batch: action,
    }),
  );

  const counts = new Float64Array(actionCount * size);
  const sums = new Float64Array(counts.length);
  const into = new Float64Array(counts.length);
  const plays: number[] = new Array(actionCount).fill(0);
  for (let round = 1; round <= horizon; round++) {
    const action = bestAction(kernels.ucbIndices({ policy: "bcUcb", round, counts, sums, into }), size);
    const row = size * plays[action]++;
    for (let i = 0; i < size; i++) {
      counts[action * size + i]++;
      sums[action * size + i] += observations[action][row + i];
    }
  }
  return { shared, plays, regret: gap * (horizon - plays[actionCount - 1]) };
}
