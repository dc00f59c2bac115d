import { logPair } from "../../assembly/fast/log-pair";

export function logInLane(first: f64, second: f64, lane: i32): f64 {
  const logs = logPair(f64x2(first, second));
  return lane === 0 ? f64x2.extract_lane(logs, 0) : f64x2.extract_lane(logs, 1);
}
