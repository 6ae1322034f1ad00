// A worker's script: it answers the requests of a `Background`, in order.

import { Engine, Failure } from "./engine.js";

/** @type {Engine | undefined} */
let engine;

/** @param {WebAssembly.Module} module */
function startEngine(module) {
  try {
    return new Engine(module);
  } catch (error) {
    throw error instanceof RangeError ? new Failure("memory", error.message) : error;
  }
}

addEventListener("message", ({ data: { module, name, fields } }) => {
  try {
    engine ??= startEngine(module);
    engine.onprogress = (progress) => postMessage({ progress });
    postMessage({ answer: engine.ask(name, fields), bytesHeld: engine.bytesHeld });
  } catch (error) {
    const { kind, message, line } = Failure.from(error);
    postMessage({ failure: [kind, message, line] });
  }
});
