import { Learner } from "../portable/learner";

/**
 * A quicker way to the action that `Learner.select` takes. It is called for rounds 1, 2, … of each
 * run in turn, and may assume that only the arms it last chose have been observed since.
 */
export abstract class Selector {
  constructor(protected readonly learner: Learner) {}

  abstract select(round: f64): void;
}
