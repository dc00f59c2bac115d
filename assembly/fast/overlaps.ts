import { Sets } from "../portable/oracles/list";

/** Which sets of a list share an arm. */
export class Overlaps {
  readonly neighbours: Int32Array;
  /** Whether any arm is in two sets. */
  readonly any: bool;
  /** The other sets that playing a set touches, counted once per shared arm, on average. */
  readonly meanNeighbours: f64;
  /** The sets that hold arm a are holders[starts[a]], …, holders[starts[a + 1] − 1]. */
  private readonly starts: Int32Array;
  private readonly holders: Int32Array;
  private readonly found: Uint8Array;

  constructor(
    private readonly sets: Sets,
    armCount: i32,
  ) {
    const count = sets.starts.length - 1;
    const starts = new Int32Array(armCount + 1);
    const holders = new Int32Array(sets.arms.length);
    let pairs: f64 = 0;
    for (let i = 0; i < holders.length; i++) pairs += 2 * starts[sets.arms[i]]++;
    for (let arm = 0; arm < armCount; arm++) starts[arm + 1] += starts[arm];
    for (let set = 0; set < count; set++) {
      for (let i = sets.starts[set]; i < sets.starts[set + 1]; i++) holders[--starts[sets.arms[i]]] = set;
    }
    this.starts = starts;
    this.holders = holders;
    this.any = pairs > 0;
    this.meanNeighbours = pairs / count;
    this.neighbours = new Int32Array(count);
    this.found = new Uint8Array(count);
  }

  /** Fills `neighbours` with the other sets that share an arm with this one, and counts them. */
  findNeighbours(set: i32): i32 {
    let count = 0;
    for (let i = this.sets.starts[set]; i < this.sets.starts[set + 1]; i++) {
      const arm = this.sets.arms[i];
      for (let at = this.starts[arm]; at < this.starts[arm + 1]; at++) {
        const other = this.holders[at];
        if (other === set || this.found[other]) continue;
        this.found[other] = 1;
        this.neighbours[count++] = other;
      }
    }
    for (let i = 0; i < count; i++) this.found[this.neighbours[i]] = 0;
    return count;
  }
}
