import * as main from "semibandit";
import * as reference from "semibandit/reference";
import { attempt } from "./attempt.js";
import { report } from "./scenario.js";

globalThis.outcome = {
  main: attempt(() => report(main)),
  reference: attempt(() => report(reference)),
  // Shows that the policy is in force.
  codeFromText: attempt(() => new Function("return {}")()),
};
