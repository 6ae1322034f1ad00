import { Board } from "../../../crates/sokoban-solver/src/draw/page/board.js";
import { find } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { holdTouches } from "./controls.js";
import { Drafts } from "./drafts.js";

/** @import { Keys } from "../../../crates/sokoban-solver/src/draw/page/dom.js" */
/** @import { Credits } from "./requests.js" */

/**
 * What is particular to one kind of map.
 * @typedef {object} Canvas
 * @property {string} symbols Those that a cell can hold. The first is that of an empty one.
 * @property {(cells: string[], cell: number, brush: string) => void} paint
 * @property {() => void} draw Draws the painter's rows on its board.
 * @property {() => void} changed Called when a change is complete.
 */

const MOST_UNDONE = 200;

/** Paints a grid of symbols by pointer or keys, with undo. It works the controls of a `.stage`. */
export class Painter {
  /** Of one length. @type {string[]} */
  rows;
  #stage;
  #canvas;
  /** @type {string[][]} */
  #history = [];
  #cursor = 0;
  /** The rows before the stroke that is being made. @type {string[] | undefined} */
  #beforeStroke;

  /** @param {HTMLElement} stage @param {string[]} rows What it shows on a first visit. @param {Canvas} canvas */
  constructor(stage, rows, canvas) {
    this.#stage = stage;
    this.#canvas = canvas;
    this.rows = rows;
    this.drafts = new Drafts(stage, rows.join("\n"), () => this.#showDraft());
    this.board = new Board(find(".board", SVGSVGElement, stage));
    const [undo, dab] = [() => this.#undo(), () => this.#dab()];
    /** @type {Keys} */
    this.keys = { u: undo, z: undo, "ctrl+z": undo };
    for (const [index, brush] of [...stage.querySelectorAll(".brushes input")].entries()) {
      this.keys[index + 1] = () => Object.assign(brush, { checked: true });
    }
    find("[name=undo]", HTMLElement, stage).addEventListener("click", undo);
    for (const side of this.#sides()) side.addEventListener("change", () => this.#resize());

    const { svg } = this.board;
    /** @type {Keys} */
    const boardKeys = {
      ArrowLeft: () => this.#moveCursor(0, -1),
      ArrowUp: () => this.#moveCursor(-1, 0),
      ArrowRight: () => this.#moveCursor(0, 1),
      ArrowDown: () => this.#moveCursor(1, 0),
      " ": dab,
      Enter: dab,
    };
    svg.addEventListener("keydown", (event) => {
      if (!boardKeys[event.key] || event.altKey || event.metaKey) return;
      event.preventDefault();
      svg.classList.add("keyed");
      boardKeys[event.key]();
    });
    svg.addEventListener("focus", () =>
      svg.classList.toggle("keyed", svg.matches(":focus-visible")),
    );
    holdTouches(svg);
    svg.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      svg.setPointerCapture(event.pointerId);
      svg.classList.remove("keyed");
      this.#beforeStroke = this.rows;
      this.#stroke(event, false);
    });
    svg.addEventListener("pointermove", (event) => this.#beforeStroke && this.#stroke(event, true));
    svg.addEventListener("lostpointercapture", () => this.#endStroke());
  }

  /** Takes other rows, as another draft. @param {string[]} rows @param {Credits} [credits] */
  open(rows, credits) {
    this.drafts.open(rows.join("\n"), credits);
    this.#showDraft();
  }

  /** Shows the draft that an address names, or else the one in hand. @param {URLSearchParams} fields */
  follow(fields) {
    const most = Number(this.#sides()[0].max);
    this.drafts.follow(fields, (text) => {
      const rows = text.split("\n");
      const fits = (/** @type {string} */ row) =>
        row.length === rows[0].length && [...row].every((it) => this.#canvas.symbols.includes(it));
      return (
        rows[0].length > 0 && Math.max(rows.length, rows[0].length) <= most && rows.every(fits)
      );
    });
    this.#showDraft();
  }

  #showDraft() {
    const rows = this.drafts.current.text.split("\n");
    if (`${rows}` !== `${this.rows}`) this.#history = [];
    this.rows = rows;
    this.#commit();
  }

  #draw() {
    const [width, height] = this.#sides();
    [width.value, height.value] = [`${this.rows[0].length}`, `${this.rows.length}`];
    this.#canvas.draw();
    this.#moveCursor(0, 0);
  }

  #sides() {
    return ["width", "height"].map((name) => find(`[name=${name}]`, HTMLInputElement, this.#stage));
  }

  #resize() {
    const [width, height] = this.#sides().map(({ min, max, valueAsNumber }) =>
      Math.max(Number(min), Math.min(Number(max), Math.round(valueAsNumber) || 0)),
    );
    const rows = Array.from({ length: height }, (_, row) => this.rows[row] ?? "");
    this.#beforeStroke = this.rows;
    this.rows = rows.map((row) => row.slice(0, width).padEnd(width, this.#canvas.symbols[0]));
    this.#endStroke();
  }

  /** @param {number} down @param {number} across */
  #moveCursor(down, across) {
    const { width, height } = this.board;
    const [oldRow, oldColumn] = this.board.rowAndColumn(this.#cursor);
    const row = Math.max(0, Math.min(height - 1, oldRow + down));
    const column = Math.max(0, Math.min(width - 1, oldColumn + across));
    this.#cursor = row * width + column;
    this.board.mark("cursor", [this.#cursor], "chosen");
    find(".cursor-words", HTMLElement, this.#stage).textContent =
      `Row ${row + 1}, column ${column + 1}: ${this.rows[row][column].trim() || "floor"}`;
  }

  #dab() {
    this.#beforeStroke = this.rows;
    this.#paint([this.#cursor]);
    this.#endStroke();
  }

  /** A quick pointer skips cells, so a stroke goes on by a line. @param {PointerEvent} event @param {boolean} goesOn */
  #stroke(event, goesOn) {
    const cell = this.board.cellAt(event);
    if (cell === undefined || (goesOn && cell === this.#cursor)) return;
    const [from, to] = [goesOn ? this.#cursor : cell, cell].map((end) =>
      this.board.rowAndColumn(end),
    );
    const length = Math.max(1, Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    const line = Array.from({ length }, (_, index) => {
      const [row, column] = from.map((start, axis) =>
        Math.round(start + ((to[axis] - start) * (index + 1)) / length),
      );
      return row * this.board.width + column;
    });
    this.#cursor = cell;
    this.#paint(line);
  }

  /** @param {number[]} painted */
  #paint(painted) {
    const [cells, width] = [[...this.rows.join("")], this.rows[0].length];
    const brush = find(".brushes :checked", HTMLInputElement, this.#stage).value;
    for (const cell of painted) this.#canvas.paint(cells, cell, brush);
    this.rows = this.rows.map((_, row) => cells.slice(row * width, (row + 1) * width).join(""));
    this.#draw();
  }

  #endStroke() {
    const before = this.#beforeStroke;
    this.#beforeStroke = undefined;
    if (!before) return;
    if (`${before}` !== `${this.rows}`)
      this.#history = [...this.#history.slice(-MOST_UNDONE), before];
    this.#commit();
  }

  #undo() {
    this.rows = this.#history.pop() ?? this.rows;
    this.#commit();
  }

  #commit() {
    this.drafts.edit(this.rows.join("\n"));
    this.#draw();
    this.#canvas.changed();
  }
}
