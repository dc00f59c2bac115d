/** What a policy needs beyond each arm's count and sum. */
export enum Tracks {
  Sums,
  /** `spreads` holds Σx²: exact for 0/1 observations, so equal histories tie exactly. */
  Squares,
  /** `spreads` holds Σ(x − x̄)², by Welford's update, which survives a large mean. */
  Deviations,
  Range,
}

/** What has been seen of each arm. Counts are floats so that they pass 2³². */
export class Statistics {
  readonly counts: Float64Array;
  readonly sums: Float64Array;
  readonly spreads: Float64Array;
  readonly lows: Float64Array;
  readonly highs: Float64Array;

  constructor(
    armCount: i32,
    readonly tracks: Tracks,
  ) {
    const spread = tracks === Tracks.Squares || tracks === Tracks.Deviations;
    this.counts = new Float64Array(armCount);
    this.sums = new Float64Array(armCount);
    this.spreads = new Float64Array(spread ? armCount : 0);
    this.lows = new Float64Array(tracks === Tracks.Range ? armCount : 0);
    this.highs = new Float64Array(tracks === Tracks.Range ? armCount : 0);
  }

  reset(): void {
    this.counts.fill(0);
    this.sums.fill(0);
    this.spreads.fill(0);
  }

  recordAll(arms: Int32Array, observations: Float64Array, count: i32): void {
    const counts = this.counts;
    const sums = this.sums;
    const spreads = this.spreads;
    const tracks = this.tracks;
    for (let i = 0; i < count; i++) {
      const arm = arms[i];
      const x = observations[i];
      const n = counts[arm];
      const sum = sums[arm];
      counts[arm] = n + 1;
      sums[arm] = sum + x;
      if (tracks === Tracks.Squares) spreads[arm] += x * x;
      else if (tracks !== Tracks.Sums) this.recordShape(arm, x, n, sum);
    }
  }

  private recordShape(arm: i32, x: f64, n: f64, sum: f64): void {
    if (this.tracks === Tracks.Range) {
      if (n === 0 || x < this.lows[arm]) this.lows[arm] = x;
      if (n === 0 || x > this.highs[arm]) this.highs[arm] = x;
    } else if (n > 0) {
      const deviation = x - sum / n;
      this.spreads[arm] += (deviation * deviation * n) / (n + 1);
    }
  }
}
