// The calls whose results must be the same, bit for bit, wherever the package runs.

const arms = [0.5, 0.45, 0.3, 0.2, 0.1];
const FORMULA = "1 - exp(-sum(x^2))";

export const experiment = { problem: { arms }, horizon: 2000, runs: 40, seed: 7 };

export function scenario({ simulate, lowerBounds }) {
  const bounds = { means: [0.2, 0.5, 0.7], armCount: 30, gap: 0.01, horizon: 1e6 };
  const pairs = {
    type: "list",
    sets: [
      [0, 1],
      [1, 2],
      [3, 4],
    ],
  };
  return {
    thompson: simulate({ ...experiment, policy: "thompson" }),
    klUcb: simulate({ ...experiment, policy: "klUcb" }),
    formula: simulate({ ...experiment, problem: { arms, actions: pairs, reward: FORMULA }, policy: "cucb" }),
    coverageBounds: lowerBounds({ ...bounds, reward: "coverage" }),
    formulaBounds: lowerBounds({ ...bounds, reward: FORMULA }),
  };
}

export const report = (library) => ({ engine: library.engine, results: scenario(library) });
