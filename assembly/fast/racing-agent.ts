import { Agent } from "../portable/agent";
import { Learner } from "../portable/learner";
import { SingleOracle } from "../portable/oracles/top";
import { ArmField } from "./arm-field";
import { Tournament } from "./tournament";

/** An agent for single arms that keeps them all in a tournament, and rescores only those that changed. */
export class RacingAgent extends Agent {
  private readonly field: ArmField;
  private readonly tournament: Tournament;
  private readonly changes: Int32Array;
  /** How many of `changes` are in use; more than it holds means that everything may have changed. */
  private changeCount: i32 = i32.MAX_VALUE;

  constructor(learner: Learner, seed: f64) {
    super(learner, seed);
    const armCount = learner.keys.length;
    const field = new ArmField(learner, armCount);
    const tournament = new Tournament(field, armCount);
    for (let arm = 0; arm < armCount; arm++) tournament.seat(field.entrants[arm], armCount + arm);
    this.field = field;
    this.tournament = tournament;
    this.changes = new Int32Array(armCount / 4);
  }

  override load(): void {
    super.load();
    this.changeCount = i32.MAX_VALUE;
  }

  protected override setWaiting(arm: i32, selection: f64): void {
    super.setWaiting(arm, selection);
    const count = this.changeCount;
    if (count > this.changes.length || (count > 0 && this.changes[count - 1] === arm)) return;
    if (count < this.changes.length) this.changes[count] = arm;
    this.changeCount++;
  }

  protected override chooseFreely(round: f64): void {
    // The tournament would rank arms by the pulls that they owe, even those that await feedback.
    if (this.learner.opening && this.learner.policy.openingPulls > 1) {
      super.chooseFreely(round);
      return;
    }
    const tournament = this.tournament;
    this.learner.policy.begin(round);
    if (this.changeCount > this.changes.length) {
      tournament.restart();
      this.changeCount = 0;
    }
    tournament.setLevel(this.learner.policy);
    for (let i = 0; i < this.changeCount; i++) {
      const entrant = this.field.entrants[this.changes[i]];
      entrant.key = this.field.keyOf(entrant.index);
      tournament.rescore(entrant);
    }
    this.changeCount = 0;
    tournament.repair();
    changetype<SingleOracle>(this.learner.oracle).choose(tournament.champion.index);
  }
}
