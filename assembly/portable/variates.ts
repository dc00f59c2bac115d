// Exact samplers, all driven by a stream of uniforms.
import { deviance } from "./divergence";
import { exp, log } from "./math";
import { Random } from "./random";

export const LAYERS: i32 = 1024;
// The one pair for which that many layers of equal area end at the top of the bell.
const TAIL_START: f64 = 4.038849846109505;
const LAYER_AREA: f64 = 0.001226324646353085;

/** The half-widths of the ziggurat's layers, from the base to 0. All are 0 until the first draw. */
export const EDGES: Float64Array = new Float64Array(LAYERS + 1);
const HEIGHTS: Float64Array = new Float64Array(LAYERS + 1);

function bell(x: f64): f64 {
  return exp(-0.5 * x * x);
}

function buildLayers(): void {
  HEIGHTS[1] = bell(TAIL_START);
  EDGES[0] = LAYER_AREA / HEIGHTS[1];
  EDGES[1] = TAIL_START;
  for (let i = 2; i < LAYERS; i++) {
    HEIGHTS[i] = HEIGHTS[i - 1] + LAYER_AREA / EDGES[i - 1];
    EDGES[i] = Math.sqrt(-2 * log(HEIGHTS[i]));
  }
  HEIGHTS[LAYERS] = 1;
}

export function exponential(random: Random): f64 {
  return -log(1 - random.uniform());
}

/** N(0, 1) by the ziggurat of Marsaglia & Tsang. One uniform gives the layer and the offset. */
export function normal(random: Random): f64 {
  if (EDGES[0] === 0) buildLayers();
  while (true) {
    const scaled = random.uniform() * LAYERS;
    const layer = Math.floor(scaled) as i32;
    const x = (2 * (scaled - layer) - 1) * EDGES[layer];
    if (Math.abs(x) < EDGES[layer + 1]) return x;
    if (layer === 0) return x < 0 ? -normalTail(random) : normalTail(random);
    if (HEIGHTS[layer] + random.uniform() * (HEIGHTS[layer + 1] - HEIGHTS[layer]) < bell(x)) return x;
  }
}

function normalTail(random: Random): f64 {
  while (true) {
    const excess = exponential(random) / TAIL_START;
    if (2 * exponential(random) > excess * excess) return TAIL_START + excess;
  }
}

/** Gamma(shape, 1) for shape ≥ 1 (Marsaglia & Tsang 2000): d·(1 + y)³ with y ~ N(0, 1/(9d)). */
export function gamma(random: Random, shape: f64): f64 {
  const d = shape - 1.0 / 3;
  const c = 1 / Math.sqrt(9 * d);
  while (true) {
    const y = c * normal(random);
    const root = 1 + y;
    if (root <= 0) continue;
    const u = random.uniform();
    const y2 = y * y;
    const draw = d * (root * root * root);
    // Accept with probability e^(−3d·R), R = ∫₀^y s³/(1 + s) ds ≤ y⁴ / (4·min(1, 1 + y)).
    // That squeeze leaves about 1/(36d) of the draws to the logarithms.
    if (u * Math.min(1, root) > 0.75 * d * (y2 * y2)) return draw;
    if (log(1 - u) < 3 * d * (log(root) - y + 0.5 * y2 - (y2 * y) / 3)) return draw;
  }
}

export function beta(random: Random, alpha: f64, beta: f64): f64 {
  const x = gamma(random, alpha);
  return x / (x + gamma(random, beta));
}

export function poisson(random: Random, mean: f64): f64 {
  if (mean >= 10) return largePoisson(random, mean);
  const threshold = exp(-mean);
  let count: f64 = 0;
  for (let product = random.uniform(); product > threshold; product *= random.uniform()) count++;
  return count;
}

/** Transformed rejection with a squeeze (Hörmann 1993, PTRS). */
function largePoisson(random: Random, mean: f64): f64 {
  const b = 0.931 + 2.53 * Math.sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  while (true) {
    const u = random.uniform() - 0.5;
    const v = 1 - random.uniform();
    const edge = 0.5 - Math.abs(u);
    const k = Math.floor(((2 * a) / edge + b) * u + mean + 0.43);
    if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return k;
    if (k < 0 || (edge < 0.013 && v > edge)) continue;
    const height = (v * (1.1239 + 1.1328 / (b - 3.4))) / (a / (edge * edge) + b);
    if (log(height) <= logPoissonMass(k, mean)) return k;
  }
}

function logPoissonMass(k: f64, mean: f64): f64 {
  if (k < 20) {
    let ratio: f64 = 1;
    for (let i: f64 = 1; i <= k; i++) ratio *= mean / i;
    return log(ratio) - mean;
  }
  const z = 1 / (k * k);
  const stirlingError = (1.0 / 12 - z * (1.0 / 360 - z * (1.0 / 1260 - z / 1680))) / k;
  return -deviance(k, mean, mean - k) - 0.5 * log(2 * Math.PI * k) - stirlingError;
}
