import * as main from "semibandit";
import * as threaded from "semibandit/node";
import * as reference from "semibandit/reference";
import { print } from "./print.js";

await print({ main, reference, threaded }, import.meta.resolve);
