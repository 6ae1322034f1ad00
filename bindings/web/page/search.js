import { Failure } from "./engine.js";

/** @import { Background } from "./background.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Hint } from "./requests.js" */
/** @import { LimitMet, Report, Request } from "./schema.js" */

/** One worker's search. @typedef {{ isStarted: boolean, report?: Report }} Lane */

/** A search hears of Stop between two slices. */
const SLICE_MILLISECONDS = 30;
/** The first worker searches alone for this long, which settles most levels. */
const ALONE_MILLISECONDS = 400;
/** The page keeps the time itself, since a search that meets its own limit cannot go on. */
const NO_TIME_LIMIT = "1000000h";

/** One request, searched by workers with different seeds. It can be stopped and run again. */
export class Search {
  /** The best of all workers, once one has run a slice. @type {Report | undefined} */
  report;
  /** The first worker's. @type {Hint | null} */
  hint = null;
  /** What ended the last run before the answer. @type {LimitMet | null} */
  limit = null;
  /** Set if a fault in the program did. @type {string | undefined} */
  fault;
  seconds = 0;
  #engine;
  #backgrounds;
  #request;
  /** @type {Lane[]} */
  #lanes;
  /** Ends the run that is under way. @type {((limit: LimitMet | null) => void) | undefined} */
  #end;

  /** @param {Engine} engine @param {Background[]} backgrounds @param {Request} request */
  constructor(engine, backgrounds, request) {
    this.#engine = engine;
    this.#backgrounds = backgrounds;
    this.#request = request;
    this.#lanes = backgrounds.map(() => ({ isStarted: false }));
  }

  get isRunning() {
    return this.#end !== undefined;
  }

  /**
   * Goes on until the answer is proven, a limit comes or it is stopped.
   * @param {{ seconds: number, mebibytes?: number }} limits For all workers together.
   * @param {() => void} onslice Called after each slice but the last.
   * @returns {Promise<void>}
   */
  run({ seconds, mebibytes = 256 }, onslice = () => {}) {
    this.stop();
    const [before, began] = [this.seconds, performance.now()];
    [this.limit, this.fault] = [null, undefined];
    /** It runs from the first slice's end, since a slow machine is long in starting a worker. */
    let deadline = 0;
    return new Promise((resolve) => {
      /** @param {LimitMet | null} limit */
      const end = (limit) => {
        if (this.#end !== end) return;
        [this.#end, this.limit] = [undefined, limit];
        resolve();
      };
      this.#end = end;
      /** @param {Lane} lane @param {number} seed */
      const drive = async (lane, seed) => {
        if (seed > 0) await new Promise((resume) => setTimeout(resume, ALONE_MILLISECONDS));
        while (this.#end === end) {
          const finished = await this.#slice(seed, this.#share(mebibytes, seed));
          if (this.#end !== end) return;
          this.seconds = before + (performance.now() - began) / 1000;
          deadline ||= this.seconds + seconds;
          this.#combine();
          if (!lane.isStarted) return;
          if (finished) end(null);
          else if (this.seconds >= deadline) end("out-of-time");
          else onslice();
        }
      };
      Promise.all(this.#lanes.map(drive)).then(() => end("out-of-memory"));
    });
  }

  stop() {
    this.#end?.("interrupted");
  }

  /** A proof needs memory, so the first worker keeps half. @param {number} mebibytes @param {number} seed */
  #share(mebibytes, seed) {
    const others = this.#lanes.length - 1;
    return others ? Math.ceil(mebibytes / 2 / (seed ? others : 1)) : mebibytes;
  }

  /**
   * Says whether the search is finished. One that memory ended starts afresh in the next run.
   * @param {number} seed
   * @param {number} mebibytes
   */
  async #slice(seed, mebibytes) {
    const [lane, background] = [this.#lanes[seed], this.#backgrounds[seed]];
    /** @type {Promise<null>[]} */
    const preparing = [background.ask("limitMemory", { mebibytes })];
    if (!lane.isStarted) {
      const solutions = [...(this.#request.solutions ?? []), this.report?.solution ?? []].flat();
      const request = { ...this.#request, solutions, seed, time_limit: NO_TIME_LIMIT };
      preparing.push(background.ask("start", request));
      lane.isStarted = true;
    }
    try {
      const running = background.ask("run", { milliseconds: SLICE_MILLISECONDS });
      const [{ finished, report, hint }] = await Promise.all([running, ...preparing]);
      if (report.status === "invalid") throw new Failure("refusal", report.error ?? "");
      lane.report = report;
      lane.isStarted = report.limit !== "out-of-memory";
      if (seed === 0) this.hint = hint;
      return finished;
    } catch (error) {
      const { kind, message } = Failure.from(error);
      if (kind !== "memory") this.fault = message;
      lane.isStarted = false;
      return true;
    }
  }

  #combine() {
    const reports = this.#lanes.flatMap((lane) => lane.report ?? []);
    if (reports.length === 0) return;
    const best = reports.length > 1 ? this.#engine.ask("combine", reports) : reports[0];
    const nodes = reports.reduce((sum, report) => sum + report.nodes, 0);
    this.report = { ...best, nodes, seconds: this.seconds };
  }
}
