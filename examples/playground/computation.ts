import type { Answer, Question } from "./messages";

/** Answers the question in a worker of its own, because only ending a worker interrupts a simulation. */
export function compute(question: Question, signal: AbortSignal, onAnswer: (answer: Answer) => void): void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const receive = (answer: Answer): void => {
    if (!answer.running) worker.terminate();
    onAnswer(answer);
  };
  const failure: Answer = { question, results: {}, refusals: {}, error: "the worker could not run" };
  worker.addEventListener("message", ({ data }) => receive(data), { signal });
  worker.addEventListener("error", () => receive(failure), { signal });
  signal.addEventListener("abort", () => worker.terminate());
  worker.postMessage(question);
}
