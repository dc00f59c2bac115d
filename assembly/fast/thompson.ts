// Beta draws for Thompson sampling, with an arm's two gamma draws side by side:
//
//   lane 0: Gamma(1 + successes)      lane 1: Gamma(1 + failures)
//
// Nearly always both take the first exit of `normal` and of `gamma`, on the next four uniforms.
// When either does not, nothing has been consumed yet and the scalar code takes the arm.

import { opaque, TWO_TO_52 } from "../constants";
import { Policy } from "../portable/policy";
import { EDGES, LAYERS } from "../portable/variates";

/** Per arm: the count and sum that the rest was worked out for, then d, c and ¾d of both lanes. */
const RECORD_BYTES: i32 = 64;

export class BetaDraws {
  private readonly records: usize;

  constructor(private readonly policy: Policy) {
    this.records = new Float64Array((policy.weights.length * RECORD_BYTES) / 8).dataStart;
  }

  drawAll(scores: Float64Array): void {
    for (let arm = this.drawFrom(0, scores); arm < scores.length; arm = this.drawFrom(arm + 1, scores)) {
      scores[arm] = this.policy.score(arm);
    }
  }

  /** Draws until an arm needs the scalar code, and returns that arm. A loop without calls keeps its registers. */
  private drawFrom(firstArm: i32, scores: Float64Array): i32 {
    const random = this.policy.random;
    const statistics = this.policy.statistics;
    const counts = statistics.counts.dataStart;
    const sums = statistics.sums.dataStart;
    const edges = EDGES.dataStart;
    const out = scores.dataStart;
    const one = opaque(1);
    const layerCount = opaque(LAYERS);
    const integers = opaque(TWO_TO_52);
    const end: usize = 8 * min(scores.length, firstArm + ((random.block.length - random.position) >> 2));
    let uniforms = random.block.dataStart + 8 * random.position;
    let record = this.records + firstArm * RECORD_BYTES;
    let at: usize = 8 * firstArm;
    for (; at < end; at += 8, record += RECORD_BYTES, uniforms += 32) {
      const count = load<i64>(counts + at);
      const sum = load<i64>(sums + at);
      if (count === 0) break;
      if ((count ^ load<i64>(record)) | (sum ^ load<i64>(record, 8))) {
        prepare(record, reinterpret<f64>(count), reinterpret<f64>(sum));
      }

      const first = v128.load(uniforms);
      const second = v128.load(uniforms, 16);
      const scaled = f64x2.mul(v128.shuffle<f64>(first, second, 0, 2), layerCount);
      const layers = f64x2.floor(scaled);
      const indices = f64x2.add(layers, integers);
      const firstEdges = v128.load(edges + 8 * i32x4.extract_lane(indices, 0));
      const secondEdges = v128.load(edges + 8 * i32x4.extract_lane(indices, 2));
      const fraction = f64x2.sub(scaled, layers);
      const offset = f64x2.sub(f64x2.add(fraction, fraction), one);
      const x = f64x2.mul(offset, v128.shuffle<f64>(firstEdges, secondEdges, 0, 2));
      const inside = f64x2.lt(f64x2.abs(x), v128.shuffle<f64>(firstEdges, secondEdges, 1, 3));

      const y = f64x2.mul(v128.load(record, 32), x);
      const root = f64x2.add(one, y);
      const y2 = f64x2.mul(y, y);
      const margin = f64x2.mul(v128.shuffle<f64>(first, second, 1, 3), f64x2.pmin(one, root));
      const squeezed = f64x2.gt(margin, f64x2.mul(v128.load(record, 48), f64x2.mul(y2, y2)));
      if (i64x2.bitmask(v128.and(inside, squeezed)) !== 3) break;
      const draws = f64x2.mul(v128.load(record, 16), f64x2.mul(f64x2.mul(root, root), root));
      const successes = f64x2.extract_lane(draws, 0);
      store<f64>(out + at, successes / (successes + f64x2.extract_lane(draws, 1)));
    }
    random.position = <i32>(uniforms - random.block.dataStart) >> 3;
    return <i32>at >> 3;
  }
}

function prepare(record: usize, n: f64, sum: f64): void {
  const d = f64x2.sub(f64x2(1 + sum, 1 + (n - sum)), f64x2.splat(1.0 / 3));
  store<f64>(record, n);
  store<f64>(record, sum, 8);
  v128.store(record, d, 16);
  v128.store(record, f64x2.div(f64x2.splat(1), f64x2.sqrt(f64x2.mul(f64x2.splat(9), d))), 32);
  v128.store(record, f64x2.mul(f64x2.splat(0.75), d), 48);
}
