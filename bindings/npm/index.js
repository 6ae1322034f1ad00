// The npm package. `cargo xtask web` puts the page's `engine.js` and the packed module beside it.

import { Engine, Failure, unpack } from "./engine.js";
import packed from "./module.js";

/** @import * as Package from "./index.js" */
/** @import { Answer, Fields, Name } from "./requests.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** @type {typeof Package.load} */
export async function load({ mebibytes } = {}) {
  compiling ??= unpack(packed).then((bytes) => WebAssembly.compile(bytes));
  const module = await compiling;
  /** @type {Engine | undefined} */
  let engine;
  /** The search in slices that the engine holds. @type {Package.Search | undefined} */
  let held;

  /** @template {Name} N @param {N} name @param {Fields<N>} fields @returns {Answer<N>} */
  function ask(name, fields) {
    try {
      if (!engine) {
        const fresh = new Engine(module);
        if (mebibytes !== undefined) fresh.ask("limitMemory", { mebibytes });
        engine = fresh;
      }
      return engine.ask(name, fields);
    } catch (error) {
      // After a trap the instance is unusable, and the next request gets a new one.
      if (error instanceof Failure && error.kind !== "refusal") engine = held = undefined;
      throw error;
    }
  }

  return {
    solve: (request) => ask("solve", request),
    hint: (request) => ask("hint", request),
    analyze: (request) => ask("analyze", request),
    forgeLevels: (request = {}) => ask("forgeLevels", request),
    forgeMap: (request = {}) => ask("forgeMap", request),
    start(request) {
      ask("start", request);
      /** @type {Package.Search} */
      const search = {
        run(milliseconds) {
          if (search !== held) throw new Failure("refusal", "a later search has ended this one");
          return ask("run", { milliseconds });
        },
      };
      held = search;
      return search;
    },
  };
}
