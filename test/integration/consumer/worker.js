import * as semibandit from "semibandit";
import { report } from "./scenario.js";

postMessage(report(semibandit));
