import { PREFERENCE_PREFIX, recall, remember } from "./storage/preferences.js";
import { records, removeLocal } from "./storage/records.js";

/** @import { Engine } from "./engine.js" */
/** @import { Change } from "./requests.js" */

/** A game, with any moves that were taken back, and how many were not. @typedef {{ moves: string, at: number }} Place */

const WORK_GROUP = "work:";

/** What has been done on one board, whichever collection it is in. The module merges it. */
export class Work {
  #engine;

  /** @param {Engine} engine @param {string} board */
  constructor(engine, board) {
    this.#engine = engine;
    this.board = board;
  }

  static boards() {
    const groups = records.groups().filter((group) => group.startsWith(WORK_GROUP));
    return groups.map((group) => group.slice(WORK_GROUP.length));
  }

  get records() {
    return records.of(WORK_GROUP + this.board).map((record) => record.value);
  }

  /** Where the user last stood, in one of his games. @returns {Place | undefined} */
  get place() {
    return recall(`place:${this.board}`, undefined);
  }

  set place(place) {
    // Without a place the latest game is taken up, which is better than an old place.
    const key = `place:${this.board}`;
    if (!remember(key, place)) removeLocal(PREFERENCE_PREFIX + key);
  }

  /** @param {Change} change @param {string} [replaces] The moves that it corrects or improves. */
  keep(change, replaces) {
    const { board, records: old } = this;
    const record = this.#engine.ask("keep", { board, records: old, change, replaces });
    if (old.length === 1 && old[0] === record) return;
    const keys = records.of(WORK_GROUP + board).map(({ key }) => key);
    records.add(WORK_GROUP + board, record, keys);
  }
}
