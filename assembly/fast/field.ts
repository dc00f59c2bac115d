import { Learner } from "../portable/learner";

/** Far above the rounding of any score, relative to its terms, and far below real differences. */
export const ROUNDING: f64 = 1e-12;

/**
 * An arm or a listed action, as last scored. While it is not played its score never falls, and
 * stays under the line high + slope·(level − at). A slope of 0 means that it is exactly constant.
 */
export class Entrant {
  value: f64 = 0;
  low: f64 = 0;
  high: f64 = 0;
  at: f64 = 0;
  slope: f64 = 0;
  /** 1 / slope */
  pace: f64 = 0;
  key: f64 = 0;
  /** Its leaf in the tournament, while it is not being played. */
  leaf: u32 = 0;

  constructor(readonly index: i32) {}

  set(value: f64, error: f64, slope: f64, level: f64): void {
    this.value = value;
    this.low = value - error;
    this.high = value + error;
    this.at = level;
    this.slope = slope;
    this.pace = 1 / slope;
  }

  /** The order of the plain scan; both must have been scored at the present level. */
  beats(other: Entrant): bool {
    return this.value === other.value ? this.precedes(other) : this.value > other.value;
  }

  precedes(other: Entrant): bool {
    return this.key === other.key ? this.index < other.index : this.key < other.key;
  }
}

/** The entrants of a race, and how to score them. */
export abstract class Field {
  readonly entrants: StaticArray<Entrant>;

  constructor(
    protected readonly learner: Learner,
    count: i32,
  ) {
    const entrants = new StaticArray<Entrant>(count);
    for (let i = 0; i < count; i++) entrants[i] = new Entrant(i);
    this.entrants = entrants;
  }

  /** Scores it exactly as the plain scan does. */
  abstract evaluate(entrant: Entrant): void;
  abstract keyOf(index: i32): f64;
  /** Whether the two have the same history, and so the same score at every level. */
  abstract areTwins(first: i32, second: i32): bool;
}
