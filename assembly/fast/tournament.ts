// A kinetic tournament over the entrants that are not being played. Each match keeps its winner
// and the level up to which that is certain, so nobody is scored again until it could matter.
import { Policy } from "../portable/policy";
import { CONVEX_SPAN, isConvex } from "./arm-scores";
import { Entrant, Field } from "./field";

const FOR_EVER: i64 = 0x7ff0000000000000;

/** Node i of the tree has the children 2i and 2i + 1; the leaves come last. */
export class Tournament {
  private readonly winners: StaticArray<Entrant>;
  /** The earliest end of certainty in each subtree, as float bits: integer minima need no branch. */
  private readonly expiries: StaticArray<i64>;
  /** The second result of `settle`. */
  private settledUntil: f64 = 0;
  private rebuildLevel: f64 = 0;
  level: f64 = 0;

  constructor(
    private readonly field: Field,
    readonly size: u32,
  ) {
    this.winners = new StaticArray<Entrant>(2 * size);
    this.expiries = new StaticArray<i64>(2 * size).fill(FOR_EVER);
  }

  get champion(): Entrant {
    return load<Entrant>(changetype<usize>(this.winners), 4);
  }

  seat(entrant: Entrant, leaf: u32): void {
    this.winners[leaf] = entrant;
    entrant.leaf = leaf;
  }

  /** Takes the entrants' keys, and has everyone scored afresh at the next level. */
  restart(): void {
    const entrants = this.field.entrants;
    for (let i = 0; i < entrants.length; i++) entrants[i].key = this.field.keyOf(i);
    this.rebuildLevel = 0;
  }

  setLevel(policy: Policy): void {
    this.level = policy.level;
    if (policy.level >= this.rebuildLevel) this.rebuild(isConvex(policy) ? CONVEX_SPAN : Infinity);
  }

  /** For a seated entrant whose history or key has changed. */
  rescore(entrant: Entrant): void {
    this.field.evaluate(entrant);
    this.replay(entrant.leaf, 1);
  }

  /** Replays the matches that the level has made uncertain. */
  repair(): void {
    if (this.hasExpired(1)) this.repairBelow(1);
  }

  /** Replays the matches above `from`, up to the node `to`. */
  replay(from: u32, to: u32): void {
    const level = this.level;
    const winners = changetype<usize>(this.winners);
    const expiries = changetype<usize>(this.expiries);
    let winner = load<Entrant>(winners + 4 * from);
    let expiry = load<i64>(expiries + 8 * from);
    for (let node = from; node > to; ) {
      const rival = load<Entrant>(winners + 4 * (node ^ 1));
      const upset = rival.value > winner.value;
      const loser = select(winner, rival, upset);
      winner = select(rival, winner, upset);
      let until = certainUntil(winner, loser);
      if (!(until > level)) {
        winner = this.settle(winner, loser);
        until = this.settledUntil;
      }
      expiry = min(min(expiry, load<i64>(expiries + 8 * (node ^ 1))), reinterpret<i64>(until));
      node >>= 1;
      store<usize>(winners + 4 * node, changetype<usize>(winner));
      store<i64>(expiries + 8 * node, expiry);
    }
  }

  /** The winner of a match that the bounds leave open. */
  settle(first: Entrant, second: Entrant): Entrant {
    if (first.slope !== 0 || second.slope !== 0) {
      if (this.field.areTwins(first.index, second.index)) {
        this.settledUntil = Infinity;
        return first.precedes(second) ? first : second;
      }
      this.refresh(second);
      this.settledUntil = certainUntil(first, second);
      if (this.settledUntil > this.level) return first;
      this.refresh(first);
    }
    const firstWins = first.beats(second);
    const winner = firstWins ? first : second;
    const loser = firstWins ? second : first;
    const until = first.slope === 0 && second.slope === 0 ? Infinity : certainUntil(winner, loser);
    this.settledUntil = until > this.level ? until : this.level;
    return winner;
  }

  /** Scores everyone and plays every match. Slopes hold for `span` more of the level. */
  private rebuild(span: f64): void {
    this.rebuildLevel = this.level + span;
    for (let leaf = this.size; leaf < 2 * this.size; leaf++) this.field.evaluate(this.winnerAt(leaf));
    for (let node = this.size - 1; node >= 1; node--) this.replay(2 * node, node);
  }

  private winnerAt(node: u32): Entrant {
    return load<Entrant>(changetype<usize>(this.winners) + 4 * node);
  }

  private refresh(entrant: Entrant): void {
    if (entrant.at !== this.level && entrant.slope !== 0) this.field.evaluate(entrant);
  }

  private hasExpired(node: u32): bool {
    return this.expiries[node] <= reinterpret<i64>(this.level);
  }

  private repairBelow(node: u32): void {
    if (this.hasExpired(2 * node)) this.repairBelow(2 * node);
    if (this.hasExpired(2 * node + 1)) this.repairBelow(2 * node + 1);
    this.replay(2 * node, node);
  }
}

/** The level at which the loser's bound reaches the least that the winner can score. */
export function certainUntil(winner: Entrant, loser: Entrant): f64 {
  return loser.at + (winner.low - loser.high) * loser.pace;
}
