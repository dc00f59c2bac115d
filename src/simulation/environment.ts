import * as v from "valibot";
import { Arms } from "../../assembly/portable/arms";
import { Stream } from "../../assembly/portable/random";
import { Reader } from "../../assembly/portable/reader";
import { Regret } from "../../assembly/portable/regret";
import { armsParts, pack } from "../engine/plan";
import { ScalarRandom } from "../engine/reference/random";
import { LIMITS } from "../model/limits";
import { type CheckedProblem, checkProblem, type Problem, problemSchema } from "../model/problem";
import { parse, record, repeated, seedSchema, show, whole } from "../model/schema";
import { checkArms } from "./agent";
import { Comparator } from "./comparator";
import { playable } from "./learner-plan";

interface Step {
  /** From 1. */
  round: number;
  /** The arms that were observed: the whole action, or under cascade feedback up to the first 1. */
  arms: number[];
  observations: number[];
  /** What this round added to the pseudo-regret. */
  gap: number;
  /** The run's pseudo-regret so far. */
  regret: number;
}

export interface Environment {
  /** Starts the given run again; by default the next one, unless this one has not begun. */
  reset(run?: number): void;
  /** Plays one round. An invalid action throws and changes nothing. */
  step(action: ArrayLike<number>): Step;
}

const environmentSchema = record({ problem: problemSchema, seed: v.optional(seedSchema) });
const runSchema = whole(0, LIMITS.runs);

/** One round at a time gains nothing from WebAssembly, so both entries run this in JavaScript. */
export class ProblemEnvironment implements Environment {
  readonly regret: Regret;
  private readonly arms: Arms;
  private readonly action: Int32Array;
  private readonly observations: Float64Array;
  private run = 0;
  private round = 0;

  constructor(
    private readonly problem: CheckedProblem,
    private readonly comparator: Comparator,
    private readonly seed: number,
  ) {
    const plan = new Reader(pack([...armsParts(problem), ...comparator.parts(problem.actions)]));
    this.arms = new Arms(plan, new ScalarRandom());
    this.regret = new Regret(plan, comparator.space.reward, problem.means);
    this.action = new Int32Array(problem.actions.maxSize);
    this.observations = new Float64Array(problem.actions.maxSize);
    this.reset(0);
  }

  reset(run?: number): void {
    this.run = run === undefined ? this.run + Math.sign(this.round) : parse(runSchema, run, "run");
    this.round = 0;
    this.arms.random.start(this.seed, this.run, Stream.Arms);
    this.regret.reset();
  }

  step(action: ArrayLike<number>): Step {
    const field = `round ${this.round + 1}: action`;
    checkArms(field, action, this.problem.armCount);
    const played = Array.from(action);
    const known =
      played.length > 1 && repeated(played) !== undefined ? undefined : this.comparator.space.find(played);
    if (!known)
      throw new RangeError(
        `${field} must be one of the problem's ${this.describeActions()}, got ${show(action)}`,
      );
    const gap = this.comparator.gapOf(known);
    this.action.set(played);
    const seen = this.arms.observe(this.action, played.length, this.observations);
    this.regret.add(gap);
    played.length = seen;
    const observations = played.map((_, i) => this.observations[i]);
    return { round: ++this.round, arms: played, observations, gap, regret: this.regret.total };
  }

  private describeActions(): string {
    const { actions } = this.problem;
    return actions.type === "topK" ? `sets of ${actions.size} distinct arms` : `${actions.type} actions`;
  }
}

/** A problem to step through with a policy of one's own. Run r draws what run r of `simulate` does. */
export function createEnvironment(input: { problem: Problem; seed?: number }): Environment {
  const { problem, seed = 0 } = parse(environmentSchema, input);
  const checked = playable(checkProblem(problem));
  const environment = new ProblemEnvironment(checked, new Comparator(checked), seed);
  return { reset: (run) => environment.reset(run), step: (action) => environment.step(action) };
}
