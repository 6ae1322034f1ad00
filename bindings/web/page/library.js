import { Failure } from "./engine.js";
import { forgetFile, recallFile, rememberFile } from "./storage/files.js";
import { recall, remember } from "./storage/preferences.js";
import { records } from "./storage/records.js";
import { Work } from "./work.js";

/** @import { Engine } from "./engine.js" */
/** @import { Credits, LevelSet } from "./requests.js" */
/** @import { Objective } from "./schema.js" */
/** @import { LevelFile } from "./storage/files.js" */

/** @typedef {{ board: string } & Credits} Single */

export const GRADED = "graded";
/** The collection of the levels that came from links and from the editor. */
export const SINGLES = "singles";

/** A board's symbols, and the letters that stand for them in an address without escapes. */
const [BOARD_SYMBOLS, ADDRESS_LETTERS] = ["#$@+ |", "wbpP_n"];

/** @type {(text: string, from: string, to: string) => string} */
const translate = (text, from, to) => text.replace(/./g, (old) => to[from.indexOf(old)] ?? old);

/** A board as XSB. @param {string} board */
export function boardText(board) {
  const rows = board.replaceAll("-", " ").split("|");
  return rows.map((row) => `${row.trimEnd() || "-"}\n`).join("");
}

/** @param {Single[]} singles @returns {LevelFile} */
function fileOf(singles) {
  /** @type {(key: string, value?: string | null) => string} */
  const note = (key, value) => (value ? `${key}: ${value.replace(/\s+/g, " ")}\n` : "");
  const levels = singles.map(
    ({ board, title, author }) => boardText(board) + note("Title", title) + note("Author", author),
  );
  return { bytes: new TextEncoder().encode(levels.join("\n")), encoding: "" };
}

/** The collections that have been opened, and the level that is in hand. */
export class Library {
  /** @type {LevelSet} */
  set = { id: "", title: null, credit: null, guess: null, levels: [] };
  /** The encoding that was chosen for its file, if any was. */
  encoding = "";
  #index = 0;
  #engine;
  #graded;

  /** @param {Engine} engine @param {Uint8Array} graded The file of our own levels. */
  constructor(engine, graded) {
    this.#engine = engine;
    this.#graded = { bytes: graded, encoding: "" };
    this.#open(this.#graded, GRADED);
  }

  get index() {
    return this.#index;
  }

  set index(index) {
    this.#index = index;
    remember(`level:${this.set.id}`, index);
    remember("last-set", this.set.id);
  }

  get level() {
    return this.set.levels[this.index];
  }

  /** Who made the level in hand. */
  get author() {
    return this.level.credit ?? this.set.credit;
  }

  get work() {
    return this.workOn(this.level.board);
  }

  /** Every collection that can be chosen. */
  shelf() {
    const titles = new Map([[GRADED, "Our graded levels"]]);
    if (this.singles().length > 0) titles.set(SINGLES, "From links and the editor");
    for (const { value } of records.of("shelf")) {
      const { id, title } = JSON.parse(value);
      titles.set(id, title);
    }
    return titles;
  }

  /** @returns {Single[]} */
  singles() {
    return [...new Set(records.of(SINGLES).map(({ value }) => value))].map((it) => JSON.parse(it));
  }

  titleOf(index = this.index) {
    const { levels, id } = this.set;
    const isNumbered = levels.length > 1 && id !== SINGLES;
    return levels[index].title || (isNumbered ? `Level ${index + 1}` : "Untitled level");
  }

  /** @param {string} board */
  workOn(board) {
    return new Work(this.#engine, board);
  }

  /** All that its file and the browser hold of the level in hand. @param {Objective} [objective] */
  known(objective) {
    const known = this.#engine.ask("known", { ...this.#stored(this.index), objective });
    return { ...known, solutions: known.games.flatMap((game) => (game.solves ? game.moves : [])) };
  }

  /** @param {number} index */
  card(index) {
    return this.#engine.ask("card", this.#stored(index));
  }

  /** Opens a file and keeps it. If it is refused, nothing changes. @param {Uint8Array} bytes @param {string} name */
  add(bytes, name) {
    const file = { bytes, encoding: "" };
    this.#open(file);
    const { id, levels } = this.set;
    this.set.title ||= name || (levels.length === 1 && levels[0].title) || "Pasted levels";
    rememberFile(id, file);
    if (!this.shelf().has(id)) records.add("shelf", JSON.stringify({ id, title: this.set.title }));
    remember("last-set", id);
  }

  /** Reads the open file again. @param {string} encoding Empty for a guess. */
  async reread(encoding) {
    const { id } = this.set;
    const file = { ...(await this.#fileOf(id)), encoding };
    this.#open(file, id);
    rememberFile(id, file);
  }

  /** Removes the open collection, or only the level in hand if it is a single one. Work stays. */
  async remove() {
    const { id } = this.set;
    const { board } = this.level;
    const group = id === SINGLES ? SINGLES : "shelf";
    const gone = records.of(group).filter(({ value }) => {
      const kept = JSON.parse(value);
      return id === SINGLES ? kept.board === board : kept.id === id;
    });
    records.remove(gone.map(({ key }) => key));
    forgetFile(id);
    await this.choose(this.shelf().has(id) ? id : GRADED);
  }

  /** @param {string} id */
  async choose(id) {
    if (id !== this.set.id || id === SINGLES) this.#open(await this.#fileOf(id), id);
    remember("last-set", id);
  }

  /** Keeps a level that is in no collection, and takes it in hand. @param {Single} single */
  addSingle({ board, title, author }) {
    // Opened by itself first, since a faulty one is then refused.
    this.#open(fileOf([{ board, title, author }]), SINGLES);
    const [level] = this.set.levels;
    const value = JSON.stringify({ board: level.board, title: level.title, author: level.credit });
    if (!records.of(SINGLES).some((kept) => kept.value === value)) records.add(SINGLES, value);
    const singles = this.singles();
    this.#open(fileOf(singles), SINGLES);
    this.index = singles.findIndex((single) => JSON.stringify(single) === value);
  }

  /** The fields of an address that name the level, even to someone who lacks its collection. */
  fields() {
    const board = translate(this.level.board, BOARD_SYMBOLS, ADDRESS_LETTERS);
    const title = this.set.id === SINGLES ? (this.level.title ?? "") : this.titleOf();
    return { set: this.set.id, level: this.index + 1, title, author: this.author ?? "", board };
  }

  /** Goes to the level that an address names. @param {URLSearchParams} fields */
  async follow(fields) {
    const id = fields.get("set") ?? recall("last-set", GRADED);
    // The address has the board, if this browser lacks the collection.
    await this.choose(id).catch(() => {});
    const index = this.set.id === id ? Number(fields.get("level")) - 1 : -1;
    const board = translate(fields.get("board") ?? "", ADDRESS_LETTERS, BOARD_SYMBOLS);
    const named = this.set.levels[index];
    if (named && (!board || (named.board === board && id !== SINGLES))) this.index = index;
    else if (board)
      this.addSingle({ board, title: fields.get("title"), author: fields.get("author") });
  }

  /** @param {number} index */
  #stored(index) {
    return { index, records: this.workOn(this.set.levels[index].board).records };
  }

  /** @param {string} id */
  async #fileOf(id) {
    if (id === GRADED) return this.#graded;
    const file = id === SINGLES ? fileOf(this.singles()) : await recallFile(id);
    if (file?.bytes.length) return file;
    throw new Failure("refusal", "this browser no longer has that file, so open it again");
  }

  /** @param {LevelFile} file @param {string} [id] */
  #open({ bytes, encoding }, id) {
    const set = this.#engine.ask("open", encoding, bytes);
    set.id = id ?? set.id;
    set.title ||= this.shelf().get(set.id) ?? null;
    this.set = set;
    this.encoding = encoding;
    this.#index = Math.min(recall(`level:${set.id}`, 0), set.levels.length - 1);
  }
}
