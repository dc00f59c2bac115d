import * as semibandit from "semibandit";
import { attempt } from "./attempt.js";
import { firstMessage } from "./first-message.js";
import { report } from "./scenario.js";

// A worker does not inherit the page's policy, so it can compile what the page cannot.
const compiler = new Worker(new URL("./compiler.js", import.meta.url), { type: "module" });

globalThis.outcome = firstMessage(compiler).then((compiled) => {
  const before = attempt(() => report(semibandit));
  semibandit.useCompiledModule(compiled);
  return { before, after: report(semibandit) };
});
