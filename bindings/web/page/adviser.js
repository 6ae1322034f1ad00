import { Search } from "./search.js";

/** @import { App } from "./app.js" */
/** @import { Hint, Line } from "./requests.js" */
/** @import { Request } from "./schema.js" */

/** How long a position is searched after a push, for the push that lost, and for a hint. */
const [WARNING_SECONDS, LOSING_MOVE_SECONDS, HINT_SECONDS] = [2, 3, 30];
/** A hint waits this long for a solution with fewer pushes than the first. */
const SHORTENING_SECONDS = 0.3;

/**
 * Says whether a game can still be won, and what to push next. A question cancels the last, whose
 * promise then never settles. All go to one worker, whose session keeps hints out of circles.
 */
export class Adviser {
  #engine;
  #background;
  /** @type {Search | undefined} */
  #search;

  /** @param {App} app */
  constructor(app) {
    this.#engine = app.engine;
    this.#background = app.newBackground();
  }

  cancel() {
    this.#search?.stop();
    this.#search = undefined;
  }

  /** Cancels, and frees what memory it can. */
  release() {
    this.cancel();
    this.#background.release();
  }

  /** True only if that is proven. @param {Line} line */
  async isLost(line) {
    const isLost = (/** @type {Search} */ { report }) => report?.status === "unsolvable";
    return isLost(await this.#ask({ ...line, optimize: "none" }, WARNING_SECONDS, isLost));
  }

  /** @param {Line} line @param {string[]} solutions @returns {Promise<Hint | "lost" | "unknown">} */
  async hint(line, solutions) {
    const { report, hint } = await this.#ask(
      { ...line, optimize: "pushes", solutions },
      HINT_SECONDS,
      ({ report, hint, seconds }) =>
        hint ? seconds >= SHORTENING_SECONDS : report?.status === "unsolvable",
    );
    return report?.status === "unsolvable" ? "lost" : (hint ?? "unknown");
  }

  /** What can be proven in a moment about the move that lost. @param {Line} line */
  async losingMove(line) {
    return (await this.#ask({ ...line, optimize: "none" }, LOSING_MOVE_SECONDS)).report?.from;
  }

  /**
   * @param {Request} request
   * @param {number} seconds
   * @param {(search: Search) => boolean} isEnough
   * @returns {Promise<Search>}
   */
  async #ask(request, seconds, isEnough = () => false) {
    this.cancel();
    const search = new Search(this.#engine, [this.#background], { ...request, tidy: false });
    this.#search = search;
    await search.run({ seconds }, () => isEnough(search) && search.stop());
    return search === this.#search ? search : new Promise(() => {});
  }
}
