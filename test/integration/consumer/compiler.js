import binaryUrl from "semibandit/semibandit.wasm?url";

WebAssembly.compileStreaming(fetch(binaryUrl)).then((compiled) => postMessage(compiled), reportError);
