import * as semibandit from "semibandit";
import { firstMessage } from "./first-message.js";
import { report } from "./scenario.js";

const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });

globalThis.outcome = firstMessage(worker).then((message) => ({ page: report(semibandit), worker: message }));
