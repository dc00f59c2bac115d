import { basename } from "node:path";
import { serialize } from "node:v8";
import { experiment, report } from "./scenario.js";

/** Not as JSON, which loses ∞ and −0. */
export async function print({ main, reference, threaded }, resolve) {
  const outcome = {
    files: ["semibandit", "semibandit/reference", "semibandit/node"].map((name) => basename(resolve(name))),
    main: report(main),
    reference: report(reference),
    threaded: await threaded.simulate({ ...experiment, policy: "thompson" }, { threads: 2 }),
  };
  console.log(serialize(outcome).toString("base64"));
}
