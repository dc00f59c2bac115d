// Every call to the library. They are synchronous, so they run here and not on the page's thread.
import { type HardInstance, hardestMeans, hardInstance, lowerBounds, simulate } from "semibandit";
import { type Answer, type InstanceSketch, POLICY_NAMES, type Question } from "./messages";

const DRAWN_ACTIONS = 6;

function sketchOf({ arms, actions: { sets } }: HardInstance, shared: number[]): InstanceSketch {
  const [bestMeans, otherMeans] = sets.slice(0, 2).map((set) => set.map((arm) => arms[arm]));
  const firstActions = sets.slice(0, DRAWN_ACTIONS);
  return { actionCount: sets.length, firstActions, shared, bestMeans, otherMeans };
}

function fillIn(answer: Answer): void {
  const { reward, size, armCount, gap, horizon, runs, means: given } = answer.question;
  const { means, method } = given
    ? { means: given, method: "given" as const }
    : hardestMeans({ reward, size });
  const input = { reward, means, armCount, gap, horizon };
  const bounds = lowerBounds(input);
  answer.analysis = { means, meansSource: method, bounds };

  const problem = hardInstance(input);
  answer.instance = sketchOf(problem, bounds.shared);

  for (const policy of POLICY_NAMES) {
    postMessage({ ...answer, running: policy } satisfies Answer);
    try {
      answer.results[policy] = simulate({ problem, policy, horizon, runs });
    } catch (error) {
      answer.refusals[policy] = (error as Error).message;
    }
  }
}

addEventListener("message", ({ data: question }: MessageEvent<Question>) => {
  const answer: Answer = { question, results: {}, refusals: {} };
  try {
    fillIn(answer);
  } catch (error) {
    answer.error = (error as Error).message;
  }
  postMessage(answer);
});
