// Joins the form, the worker and the views.
import { showBounds } from "./bounds-list";
import { compute } from "./computation";
import { byId } from "./dom";
import { noticesOf, showNotices } from "./faults";
import { readQuestion, watchForm } from "./form";
import { showInstance } from "./instance-figures";
import { type Answer, POLICIES } from "./messages";
import { showRegret } from "./regret-figure";

const TYPING_PAUSE_MS = 250;
const results = byId("results");
let current = new AbortController();
let shown: Answer | undefined;

function setState(state: "stale" | "running" | "settled", status: string): void {
  results.dataset.state = state;
  results.inert = state === "stale";
  byId("status").textContent = status;
}

function draw(answer?: Answer): void {
  shown = answer;
  // Figures take their width from their section, so it is revealed first.
  byId("no-results").hidden = Boolean(answer?.analysis);
  byId("bounds").hidden = !answer?.analysis;
  byId("instance").hidden = byId("regret").hidden = !answer?.instance;
  if (!answer?.analysis) return;
  showBounds(answer.question, answer.analysis);
  if (!answer.instance) return;
  showInstance(answer.question, answer.instance);
  showRegret(answer, answer.analysis.bounds);
}

function receive(answer: Answer): void {
  draw(answer);
  showNotices(noticesOf(answer));
  if (answer.running) setState("running", `Simulating ${POLICIES[answer.running]}…`);
  else setState("settled", answer.error ? "" : "Done.");
}

function start(signal: AbortSignal): void {
  const question = readQuestion();
  if ("message" in question) {
    draw();
    showNotices([question]);
    setState("settled", "");
  } else compute(question, signal, receive);
}

watchForm(() => {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  showNotices([]);
  setState("stale", "Computing…");
  setTimeout(() => signal.aborted || start(signal), TYPING_PAUSE_MS);
});
addEventListener("resize", () => draw(shown));
