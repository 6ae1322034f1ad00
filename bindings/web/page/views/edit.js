import { byId, copyText, grouped } from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Replay } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { keptSelect, onClicks, randomSeed, say, sentence, setText } from "../controls.js";
import { Failure } from "../engine.js";
import { boardText } from "../library.js";
import { Painter } from "../painter.js";
import { Search } from "../search.js";

/** @import { App, View } from "../app.js" */
/** @import { LevelsRequest, Style } from "../schema.js" */

const FIRST_DRAFT = [
  "#########",
  "#   #   #",
  "# $   . #",
  "#  ###  #",
  "# $ @ . #",
  "#       #",
  "#########",
];
const [DRAFT_SECONDS, FORGE_SECONDS] = [20, 30];
/** Less effort than the command line gives a room, since the author is waiting. */
const ROOM_TRIES = 200;
/** The tile that a brush leaves on a goal, and that the goal brush leaves under a piece. @type {Record<string, string>} */
const ON_GOAL = { $: "*", "*": "*", "@": "+", "+": "+" };

/** @param {string[]} cells @param {number} cell @param {string} brush */
function paintTile(cells, cell, brush) {
  if (brush === "@") {
    cells.forEach((symbol, other) => {
      cells[other] = { "@": " ", "+": "." }[symbol] ?? symbol;
    });
  }
  if (brush === ".") cells[cell] = ON_GOAL[cells[cell]] ?? ".";
  else cells[cell] = (".*+".includes(cells[cell]) && ON_GOAL[brush]) || brush;
}

/** Painting a level, which is searched again after every change. @implements {View} */
export class EditView {
  #app;
  #background;
  #forge;
  #style = keptSelect("forge-size");
  #boxes = keptSelect("room-boxes");
  /** The last room that was filled and its level, so that a second press fills the room again. */
  #filled = { room: "", level: "" };
  /** @type {Search | undefined} */
  #search;
  #painter = new Painter(byId("edit"), FIRST_DRAFT, {
    symbols: " #$.*@+?",
    paint: paintTile,
    draw: () => this.#draw(),
    changed: () => this.#study(),
  });
  keys = this.#painter.keys;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#background = app.newBackground();
    this.#forge = app.newBackground();
    /** @param {"play" | "solve"} view */
    const open = (view) => {
      const { title, author } = this.#painter.drafts.current;
      const single = { board: this.#board(), title: title ?? "My level", author };
      app.visit(view, () => app.library.addSingle(single));
    };
    onClicks({
      "play-draft": () => open("play"),
      "solve-draft": () => open("solve"),
      "copy-draft": () => copyText(boardText(this.#board()), "the board"),
      "clear-draft": () => this.#clear(),
      "forge-level": () => this.#forgeLevel(),
      "fill-room": () => this.#fillRoom(),
      "edit-this": () => app.visit("edit", () => this.#copyLevel()),
    });
  }

  /** @param {URLSearchParams} fields */
  show(fields) {
    this.#painter.follow(fields);
  }

  fields() {
    return this.#painter.drafts.fields();
  }

  hide() {
    this.#search?.stop();
    this.#background.cancel();
    this.#forge.cancel();
  }

  /** @returns {string} */
  #board() {
    return this.#painter.rows.join("|");
  }

  #draw() {
    const { board } = this.#painter;
    board.draw(new Replay(this.#board().replaceAll("?", " ")));
    board.mark("choice", new Replay(this.#board()).cellsOf("?"));
  }

  #copyLevel() {
    const { library } = this.#app;
    const [{ board }, credits] = [
      library.level,
      { title: library.titleOf(), author: library.author },
    ];
    if (board) this.#painter.open(board.replaceAll("-", " ").split("|"), credits);
  }

  #clear() {
    const { width, height } = this.#painter.board;
    const [wall, room] = ["#".repeat(width), `#${" ".repeat(width - 2)}#`];
    this.#painter.open([wall, ...Array(height - 2).fill(room), wall]);
  }

  #forgeLevel() {
    const [side, boxes, style = "compact"] = this.#style.value.split(" ");
    const [size, count] = [Number(side), Number(boxes)];
    const kind = /** @type {Style} */ (style);
    return this.#forgeDraft({ style: kind, size: [size, size], boxes: [count, count] });
  }

  async #fillRoom() {
    const { text } = this.#painter.drafts.current;
    const room = text === this.#filled.level ? this.#filled.room : text;
    const count = Number(this.#boxes.value);
    if (await this.#forgeDraft({ room, boxes: count ? [count, count] : null, tries: ROOM_TRIES }))
      this.#filled = { room, level: this.#painter.drafts.current.text };
  }

  /** Says whether a level was made. @param {LevelsRequest} recipe */
  async #forgeDraft(recipe) {
    this.hide();
    say("edit-status", { tone: "busy", headline: "Forging a level…" });
    const request = { ...recipe, seed: randomSeed(), time_limit: FORGE_SECONDS };
    try {
      const rows = (await this.#forge.ask("forgeLevels", request)).levels[0]?.board;
      if (!rows) throw new Failure("refusal", "try again, or with another number of boxes");
      const width = Math.max(...rows.map((row) => row.length));
      this.#painter.open(rows.map((row) => row.padEnd(width)));
      return true;
    } catch (error) {
      const detail = sentence(Failure.from(error).message.split("\n")[0]);
      say("edit-status", { tone: "warn", headline: "No level was made", detail });
      return false;
    }
  }

  async #study() {
    const [{ engine }, { board: picture }] = [this.#app, this.#painter];
    this.hide();
    this.#app.updateAddress();
    for (const id of ["draft-pushes", "draft-difficulty"]) setText(byId(id), "–");
    const checked = this.#board().includes("?")
      ? { fault: "some cells are left to the forge, so press Fill this room", cells: [] }
      : engine.ask("check", this.#board());
    for (const id of ["play-draft", "solve-draft"])
      byId(id).toggleAttribute("disabled", "fault" in checked);
    if ("fault" in checked) {
      this.#markFaults(checked.cells);
      say("edit-status", {
        tone: "warn",
        headline: "Not a level yet",
        detail: sentence(checked.fault),
      });
      return;
    }
    const { board } = checked;
    picture.mark("dead", engine.ask("deadSquares", board));
    say("edit-status", { tone: "busy", headline: "Searching…" });
    const search = new Search(engine, [this.#background], { board, optimize: "pushes" });
    this.#search = search;
    await search.run({ seconds: DRAFT_SECONDS }, () => sayOfDraft(search));
    if (search.limit === "interrupted") return;
    sayOfDraft(search);
    this.#markFaults(search.report?.cells ?? []);
    if (search.report?.status !== "solved") return;
    setText(byId("draft-difficulty"), "…");
    const difficulty = await this.#background.ask("difficulty", board).catch(() => null);
    setText(byId("draft-difficulty"), difficulty === null ? "unknown" : grouped(difficulty));
  }

  /** @param {number[][]} cells Rows and columns. */
  #markFaults(cells) {
    const { board } = this.#painter;
    board.mark(
      "fault",
      cells.map(([row, column]) => row * board.width + column),
    );
  }
}

/** @param {Search} search */
function sayOfDraft({ report, isRunning, limit }) {
  if (report?.status === "unsolvable") {
    const detail = sentence(report.error ?? "");
    say("edit-status", { tone: "bad", headline: "No solution", detail });
  } else if (report?.status === "solved") {
    const range = report.optimal ? [report.pushes] : [report.lower_bound, report.pushes];
    setText(byId("draft-pushes"), range.map((pushes) => grouped(pushes ?? 0)).join("–"));
    const open = isRunning
      ? "Looking for the fewest pushes…"
      : "A limit came before the fewest pushes were proven.";
    const detail = report.optimal ? "The fewest pushes are proven." : open;
    say("edit-status", { tone: "good", headline: "Solvable", detail });
  } else if (!isRunning) {
    const spent = limit === "out-of-memory" ? "Memory" : "Time";
    const detail = `${spent} ran out first. It may still be solvable.`;
    say("edit-status", { tone: "warn", headline: "No solution was found", detail });
  }
}
