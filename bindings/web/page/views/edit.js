import { byId, copyText, grouped } from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { countPushes, Replay } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { keptSelect, onClicks, randomSeed, say, sentence, setText } from "../controls.js";
import { boardText } from "../library.js";
import { Painter } from "../painter.js";
import { Search } from "../search.js";

/** @import { App, View } from "../app.js" */
/** @import { Report } from "../search.js" */

const FIRST_DRAFT = [
  "#########",
  "#   #   #",
  "# $   . #",
  "#  ###  #",
  "# $ @ . #",
  "#       #",
  "#########",
];
const DRAFT_SECONDS = 20;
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
  /** @type {Search | undefined} */
  #search;
  #painter = new Painter(byId("edit"), FIRST_DRAFT, {
    empty: " ",
    paint: paintTile,
    draw: () => this.#painter.board.draw(new Replay(this.#board())),
    changed: () => this.#study(),
  });
  keys = this.#painter.keys;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#background = app.newBackground();
    this.#forge = app.newBackground();
    /** @param {"play" | "solve"} view */
    const open = (view) => app.visit(view, () => app.library.openLone(this.#board(), "My level"));
    onClicks({
      "play-draft": () => open("play"),
      "solve-draft": () => open("solve"),
      "copy-draft": () => copyText(boardText(this.#board()), "the board"),
      "clear-draft": () => this.#clear(),
      "forge-level": () => this.#forgeLevel(),
      "edit-this": () =>
        app.visit("edit", () => app.library.level.board && this.#load(app.library.level.board)),
    });
  }

  show() {
    this.#painter.draw();
    this.#study();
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

  /** @param {string} board */
  #load(board) {
    this.#painter.replace(board.replaceAll("-", " ").split("|"));
  }

  #clear() {
    const { width, height } = this.#painter.board;
    const [wall, room] = ["#".repeat(width), `#${" ".repeat(width - 2)}#`];
    this.#painter.replace([wall, ...Array(height - 2).fill(room), wall]);
  }

  async #forgeLevel() {
    const [side, boxes, style = "compact"] = this.#style.value.split(" ");
    const recipe = { style, side: Number(side), boxes: Number(boxes), seed: randomSeed() };
    this.hide();
    say("edit-status", { tone: "busy", headline: "Forging a level…" });
    const board = await this.#forge.ask("forgeLevel", recipe);
    if (board) this.#load(board);
    else
      say("edit-status", {
        tone: "warn",
        headline: "No level was made in time",
        detail: "Try again.",
      });
  }

  async #study() {
    const [{ engine }, { board: picture }] = [this.#app, this.#painter];
    this.hide();
    for (const id of ["draft-pushes", "draft-difficulty"]) setText(byId(id), "–");
    const checked = engine.ask("check", { board: this.#board() });
    for (const id of ["play-draft", "solve-draft"])
      byId(id).toggleAttribute("disabled", "fault" in checked);
    if ("fault" in checked) {
      picture.mark(
        "fault",
        checked.cells.map(([row, column]) => row * picture.width + column),
      );
      say("edit-status", {
        tone: "warn",
        headline: "Not a level yet",
        detail: sentence(checked.fault),
      });
      return;
    }
    const from = { board: checked.board, moves: "" };
    picture.mark("dead", engine.ask("deadSquares", from));
    say("edit-status", { tone: "busy", headline: "Searching…" });
    this.#search = new Search(this.#background, { from, objective: "pushes", known: [] });
    const { solution, cells, state } = await this.#search.run(
      { seconds: DRAFT_SECONDS },
      sayOfDraft,
    );
    if (state === "stopped") return;
    picture.mark("fault", cells);
    if (solution === null) return;
    setText(byId("draft-difficulty"), "…");
    const difficulty = await this.#background.ask("difficulty", from).catch(() => null);
    setText(byId("draft-difficulty"), difficulty === null ? "unknown" : grouped(difficulty));
  }
}

/** @param {Report} report */
function sayOfDraft({ state, solution, bound, reason }) {
  if (reason) {
    say("edit-status", { tone: "bad", headline: "No solution", detail: sentence(reason) });
  } else if (solution !== null) {
    const pushes = countPushes(solution);
    const range = bound === pushes ? [pushes] : [bound ?? 0, pushes];
    setText(byId("draft-pushes"), range.map(grouped).join("–"));
    const open =
      state === "running"
        ? "Looking for the fewest pushes…"
        : "A limit came before the fewest pushes were proven.";
    say("edit-status", {
      tone: "good",
      headline: "Solvable",
      detail: state === "finished" ? "The fewest pushes are proven." : open,
    });
  } else if (state !== "running") {
    const detail = `${state === "memory" ? "Memory" : "Time"} ran out first. It may still be solvable.`;
    say("edit-status", { tone: "warn", headline: "No solution was found", detail });
  }
}
