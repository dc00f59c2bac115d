/**
 * A policy to put on trial: play every action equally for a third of the time, then keep to the best.
 * @param {{ armCount: number, actions: { sets: number[][] }, horizon: number }} context
 * @returns {{ select(): number[], update(action: number[], observations: number[]): void }}
 */
export default function exploreThenCommit({ armCount, actions: { sets }, horizon }) {
  const counts = new Array(armCount).fill(0);
  const sums = new Array(armCount).fill(0);
  /** @type {(set: number[]) => number} */
  const worth = (set) => set.reduce((total, arm) => total + sums[arm] / Math.max(1, counts[arm]), 0);
  let round = 0;
  /** @type {number[] | undefined} */
  let choice;
  return {
    select() {
      if (round < horizon / 3) return sets[round++ % sets.length];
      choice ??= sets.reduce((best, set) => (worth(set) > worth(best) ? set : best));
      return choice;
    },
    update(action, observations) {
      for (const [i, arm] of action.entries()) {
        counts[arm] += 1;
        sums[arm] += observations[i];
      }
    },
  };
}
