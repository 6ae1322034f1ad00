import { Failure } from "./engine.js";

/** @import { Answer, Fields, Name } from "./requests.js" */

/** A module never gives memory back, so a worker that holds more is not used again. */
const MOST_BYTES_KEPT = 128 << 20;

/** An instance of the module in a worker, which starts when it is first asked. */
export class Background {
  #module;
  #script;
  /** @type {Worker | undefined} */
  #worker;
  #bytesHeld = 0;
  /** @type {{ resolve(answer: unknown): void, reject(error: Failure): void, onprogress(answer: unknown): void }[]} */
  #waiting = [];

  /** @param {WebAssembly.Module} module @param {string} script The address of worker.js. */
  constructor(module, script) {
    this.#module = module;
    this.#script = script;
  }

  /**
   * @template {Name} N
   * @param {N} name
   * @param {Fields<N>} fields
   * @param {(answer: Answer<N>) => void} onprogress
   * @returns {Promise<Answer<N>>}
   */
  ask(name, fields, onprogress = () => {}) {
    const module = this.#worker ? undefined : this.#module;
    this.#worker ??= this.#start();
    this.#worker.postMessage({ module, name, fields });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onprogress }));
  }

  /** Drops the work under way. Its promises never settle, so whatever awaits them ends there. */
  cancel() {
    if (this.#waiting.length > 0) this.#end();
    this.release();
  }

  /** Likewise, but only if the worker holds much memory. */
  release() {
    if (this.#bytesHeld > MOST_BYTES_KEPT) this.#end();
  }

  #start() {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) this.#waiting[0].onprogress(data.progress);
      else if (data.failure)
        this.#fail(new Failure(data.failure[0], data.failure[1], data.failure[2]));
      else {
        this.#bytesHeld = data.bytesHeld;
        this.#waiting.shift()?.resolve(data.answer);
      }
    };
    worker.onerror = () => this.#fail(new Failure("bug", "The browser would not run the solver."));
    return worker;
  }

  /** @param {Failure} failure */
  #fail(failure) {
    this.#waiting.shift()?.reject(failure);
    if (failure.kind === "refusal") return;
    for (const { reject } of this.#waiting) reject(failure);
    this.#end();
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#waiting = [];
    this.#bytesHeld = 0;
  }
}
