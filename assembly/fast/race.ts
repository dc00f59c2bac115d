// Decides as the plain scan does, while scoring only the entrants in play and their close rivals.
import { Family } from "../portable/divergence";
import { Learner } from "../portable/learner";
import { ListOracle } from "../portable/oracles/list";
import { SingleOracle, TopOracle } from "../portable/oracles/top";
import { Policy, Rule } from "../portable/policy";
import { ArmField } from "./arm-field";
import { klIndexExceeds } from "./arm-scores";
import { Entrant, Field } from "./field";
import { Levels } from "./levels";
import { ListField } from "./list-field";
import { Overlaps } from "./overlaps";
import { Selector } from "./selector";
import { certainUntil, Tournament } from "./tournament";

abstract class Race extends Selector {
  protected readonly tournament: Tournament;
  /** The entrants in play. */
  protected readonly leaders: StaticArray<Entrant>;
  private readonly levels: Levels;

  constructor(
    learner: Learner,
    protected readonly field: Field,
    places: i32,
  ) {
    super(learner);
    this.tournament = new Tournament(field, field.entrants.length - places);
    this.levels = new Levels(learner.policy);
    this.leaders = new StaticArray<Entrant>(places);
  }

  /** Moves the level on and makes the tournament's champion certain. */
  protected begin(round: f64): void {
    const policy = this.learner.policy;
    const levels = this.levels;
    const tournament = this.tournament;
    const pair = inline.always(levels.locate(round));
    policy.level = load<f64>(pair);
    policy.radius = load<f64>(pair, 8);
    if (round === 1) this.seatEveryone();
    inline.always(tournament.setLevel(policy));
    tournament.repair();
  }

  /** Puts the champion in play instead of this freshly scored leader, if it is the better. */
  protected challenge(leader: Entrant): Entrant {
    const tournament = this.tournament;
    const champion = tournament.champion;
    if (!(certainUntil(champion, leader) > tournament.level)) {
      if (certainUntil(leader, champion) > tournament.level) return leader;
      if (tournament.settle(leader, champion) === leader) return leader;
    }
    tournament.seat(leader, champion.leaf);
    tournament.replay(leader.leaf, 1);
    return champion;
  }

  private seatEveryone(): void {
    const places = this.leaders.length;
    for (let i = 0; i < this.field.entrants.length; i++) {
      const entrant = this.field.entrants[i];
      if (i < places) this.leaders[i] = entrant;
      else this.tournament.seat(entrant, this.tournament.size + i - places);
    }
    this.tournament.restart();
  }
}

function isBernoulliKl(policy: Policy): bool {
  return policy.rule === Rule.KlUcb && policy.family === Family.Bernoulli;
}

function ceilingOf(entrant: Entrant, level: f64): f64 {
  return entrant.high + entrant.slope * (level - entrant.at);
}

export class SingleRace extends Race {
  constructor(learner: Learner) {
    super(learner, new ArmField(learner, learner.keys.length), 1);
  }

  select(round: f64): void {
    inline.always(this.begin(round));
    const policy = this.learner.policy;
    let leader = this.leaders[0];
    if (isBernoulliKl(policy)) {
      const arm = leader.index;
      const ceiling = ceilingOf(this.tournament.champion, policy.level);
      if (inline.always(klIndexExceeds(policy, arm, ceiling))) return;
    }
    this.field.evaluate(leader);
    leader = inline.always(this.challenge(leader));
    this.leaders[0] = leader;
    changetype<SingleOracle>(this.learner.oracle).choose(leader.index);
  }
}

export class TopRace extends Race {
  /** The leaders that the champion might beat, worst first. */
  private readonly doubtful: StaticArray<Entrant>;

  constructor(learner: Learner) {
    super(learner, new ArmField(learner, learner.keys.length), learner.oracle.action.length);
    this.doubtful = new StaticArray<Entrant>(learner.oracle.action.length);
  }

  select(round: f64): void {
    this.begin(round);
    const policy = this.learner.policy;
    const oracle = changetype<TopOracle>(this.learner.oracle);
    const leaders = this.leaders;
    const ceiling = ceilingOf(this.tournament.champion, policy.level);
    // A ranked action needs every leader's score anyway.
    const maySkip = isBernoulliKl(policy) && !oracle.ranked;
    let count = 0;
    for (let i = 0; i < leaders.length; i++) {
      const leader = leaders[i];
      if (maySkip && klIndexExceeds(policy, leader.index, ceiling)) continue;
      this.field.evaluate(leader);
      if (leader.low > ceiling) continue;
      let at = count++;
      for (; at > 0 && this.doubtful[at - 1].beats(leader); at--) this.doubtful[at] = this.doubtful[at - 1];
      this.doubtful[at] = leader;
    }
    for (let i = 0; i < count; i++) {
      const leader = this.doubtful[i];
      const winner = this.challenge(leader);
      if (winner === leader) break;
      leaders[leaders.indexOf(leader)] = winner;
      if (oracle.ranked) this.field.evaluate(winner);
    }
    this.writeAction(oracle);
  }

  /** Insertion sort: the leaders are nearly in order from the round before. */
  private writeAction(oracle: TopOracle): void {
    const leaders = this.leaders;
    for (let i = 1; i < leaders.length; i++) {
      const leader = leaders[i];
      let at = i;
      for (
        ;
        at > 0 && (oracle.ranked ? leader.beats(leaders[at - 1]) : leader.index < leaders[at - 1].index);
        at--
      ) {
        leaders[at] = leaders[at - 1];
      }
      leaders[at] = leader;
    }
    for (let i = 0; i < leaders.length; i++) oracle.action[i] = leaders[i].index;
    oracle.size = leaders.length;
  }
}

export class ListRace extends Race {
  constructor(
    learner: Learner,
    field: ListField,
    private readonly overlaps: Overlaps,
  ) {
    super(learner, field, 1);
  }

  select(round: f64): void {
    this.begin(round);
    let leader = this.leaders[0];
    if (round > 1 && this.overlaps.any) this.rescoreNeighbours(leader.index);
    this.field.evaluate(leader);
    leader = this.challenge(leader);
    this.leaders[0] = leader;
    const oracle = changetype<ListOracle>(this.learner.oracle);
    if (round === 1 || leader.index !== oracle.choice) oracle.choose(leader.index);
  }

  /** Playing an action also changes the scores of those that share an arm with it. */
  private rescoreNeighbours(played: i32): void {
    const count = this.overlaps.findNeighbours(played);
    for (let i = 0; i < count; i++) {
      this.tournament.rescore(this.field.entrants[this.overlaps.neighbours[i]]);
    }
  }
}
