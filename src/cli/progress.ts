import type { Progress } from "../node/pool";

const WIDTH = 30;
const CLEAR_LINE = "\r\u001b[K";

function duration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Runs `work` with a progress bar on stderr, if that is a terminal. */
export async function withProgress<Result>(
  work: (onProgress?: (progress: Progress) => void) => Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const start = performance.now();
  try {
    return await work(({ rounds, totalRounds }) => {
      const share = rounds / totalRounds;
      const left =
        share > 0 ? `, ${duration((((performance.now() - start) / 1000) * (1 - share)) / share)} left` : "";
      process.stderr.write(
        `${CLEAR_LINE}${"█".repeat(WIDTH * share).padEnd(WIDTH, "░")} ${Math.floor(100 * share)}%${left}`,
      );
    });
  } finally {
    process.stderr.write(CLEAR_LINE);
  }
}
