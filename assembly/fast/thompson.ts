// Beta draws for Thompson sampling, with an arm's two gamma draws side by side:
//
//   lane 0: Gamma(1 + successes)      lane 1: Gamma(1 + failures)
//
// Nearly always both take the first exit of `normal` and of `gamma`, on the next four uniforms.
// When either does not, nothing has been consumed yet and the scalar code takes the arm.

import { opaque } from "../constants";
import { Policy, UNSEEN } from "../portable/policy";
import { EDGES, LAYERS } from "../portable/variates";

/** Per arm: the count that the rest was worked out for, then d, c and ¾d of both lanes. */
const RECORD_BYTES: usize = 64;

export class BetaDraws {
  private readonly records: usize;

  constructor(private readonly policy: Policy) {
    this.records = new Float64Array((policy.weights.length * <i32>RECORD_BYTES) / 8).dataStart;
  }

  drawAll(scores: Float64Array): void {
    const random = this.policy.random;
    const block = random.block.dataStart;
    const counts = this.policy.statistics.counts.dataStart;
    const sums = this.policy.statistics.sums.dataStart;
    const edges = EDGES.dataStart;
    const out = scores.dataStart;
    const armCount = scores.length;
    const lastPosition = random.block.length - 4;
    const one = opaque(1);
    const layerCount = opaque(LAYERS);
    const integers = opaque(4503599627370496);
    let position = random.position;
    let record = this.records;
    for (let arm = 0; arm < armCount; arm++, record += RECORD_BYTES) {
      const n = load<f64>(counts + 8 * arm);
      const sum = load<f64>(sums + 8 * arm);
      if (n === 0) {
        store<f64>(out + 8 * arm, UNSEEN);
        continue;
      }
      if (n !== load<f64>(record) || sum !== load<f64>(record, 8)) prepare(record, n, sum);

      if (position <= lastPosition) {
        const first = v128.load(block + 8 * position);
        const second = v128.load(block + 8 * position, 16);
        const scaled = f64x2.mul(v128.shuffle<f64>(first, second, 0, 2), layerCount);
        const layers = f64x2.floor(scaled);
        // Adding 2^52 leaves a whole number in the low bits.
        const indices = f64x2.add(layers, integers);
        const firstEdges = v128.load(edges + 8 * i32x4.extract_lane(indices, 0));
        const secondEdges = v128.load(edges + 8 * i32x4.extract_lane(indices, 2));
        const fraction = f64x2.sub(scaled, layers);
        const x = f64x2.mul(
          f64x2.sub(f64x2.add(fraction, fraction), one),
          v128.shuffle<f64>(firstEdges, secondEdges, 0, 2),
        );
        const inside = f64x2.lt(f64x2.abs(x), v128.shuffle<f64>(firstEdges, secondEdges, 1, 3));

        const y = f64x2.mul(v128.load(record, 32), x);
        const root = f64x2.add(one, y);
        const y2 = f64x2.mul(y, y);
        const margin = f64x2.mul(v128.shuffle<f64>(first, second, 1, 3), f64x2.sub(one, f64x2.abs(y)));
        const squeezed = f64x2.gt(margin, f64x2.mul(v128.load(record, 48), f64x2.mul(y2, y2)));
        if (i64x2.bitmask(v128.and(inside, squeezed)) === 3) {
          const draws = f64x2.mul(v128.load(record, 16), f64x2.mul(f64x2.mul(root, root), root));
          const successes = f64x2.extract_lane(draws, 0);
          store<f64>(out + 8 * arm, successes / (successes + f64x2.extract_lane(draws, 1)));
          position += 4;
          continue;
        }
      }
      random.position = position;
      store<f64>(out + 8 * arm, this.policy.score(arm));
      position = random.position;
    }
    random.position = position;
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
