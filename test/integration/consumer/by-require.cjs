const main = require("semibandit");
const threaded = require("semibandit/node");
const reference = require("semibandit/reference");

import("./print.js").then(({ print }) => print({ main, reference, threaded }, require.resolve));
