import {
  byId,
  copyText,
  counted,
  find,
  grouped,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { onClicks, say, sentence, showFault } from "../controls.js";
import { Failure } from "../engine.js";
import { Painter } from "../painter.js";

/** @import { App, View } from "../app.js" */
/** @import { Bridges } from "../requests.js" */

/** Each symbol's sprite. A player stands on a block. */
const SKY_SPRITES = { block: "#T*", bridge: "+", player: "T", enemy: "*" };
/** The command line takes far larger maps, but they cannot be painted. */
const MOST_PAINTED_SIDE = 128;

/** Painting a Skywars map, and seeing the fewest blocks that join its players. @implements {View} */
export class SkywarsView {
  #background;
  #text = find("#sky-text", HTMLTextAreaElement);
  #painter = new Painter(byId("skywars"), this.#text.defaultValue.trim().split("\n"), {
    empty: ".",
    paint: (cells, cell, brush) => {
      if (brush === "T" && cells.includes("T")) cells[cells.indexOf("T")] = "#";
      cells[cell] = brush;
    },
    draw: () => this.#draw(),
    changed: () => this.#solve(),
  });
  keys = this.#painter.keys;
  /** The map with a `+` on each new block. */
  #shown = "";

  /** @param {App} app */
  constructor(app) {
    this.#background = app.newBackground();
    onClicks({
      "open-sky": () => this.take(this.#text.value),
      "copy-sky": () => copyText(this.#shown || this.#text.value, "the map"),
      "clear-sky": () =>
        this.#painter.replace(this.#painter.rows.map((row) => ".".repeat(row.length))),
    });
  }

  show() {
    this.#painter.draw();
    this.#solve();
  }

  hide() {
    this.#background.cancel();
  }

  /** @param {string} text */
  async take(text) {
    this.#background.cancel();
    this.#text.value = text;
    try {
      const rows = await this.#background.ask("readSkywars", { text });
      if (Math.max(rows.length, rows[0].length) > MOST_PAINTED_SIDE) {
        throw new Failure(
          "refusal",
          `the page takes ${MOST_PAINTED_SIDE} cells a side, and the skywars program more`,
        );
      }
      this.#painter.replace(rows);
    } catch (error) {
      find("#skywars details", HTMLDetailsElement).open = true;
      showFault("sky-fault", error, this.#text);
    }
  }

  #draw() {
    const { board, rows } = this.#painter;
    board.clear(rows[0].length, rows.length);
    board.fill("sky", [...Array(board.width * board.height).keys()]);
    this.#mark(rows.join(""));
  }

  /** @param {string} symbols */
  #mark(symbols) {
    for (const [sprite, wanted] of Object.entries(SKY_SPRITES)) {
      this.#painter.board.mark(
        sprite,
        [...symbols].flatMap((symbol, cell) => (wanted.includes(symbol) ? [cell] : [])),
      );
    }
  }

  async #solve() {
    const text = `${this.#painter.rows.join("\n")}\n`;
    this.#text.value = text;
    this.#shown = "";
    this.#background.cancel();
    byId("sky-fault").replaceChildren();
    say("sky-status", { tone: "busy", headline: "Searching…" });
    try {
      this.#showBridges(
        await this.#background.ask("skywars", { text }, (best) => this.#showBridges(best, false)),
        true,
      );
    } catch (error) {
      const [cause] = Failure.from(error).message.split("\n");
      say("sky-status", { tone: "warn", headline: "Not a map yet", detail: sentence(cause) });
    }
  }

  /** @param {Bridges} bridges @param {boolean} isLast */
  #showBridges({ map: shown, blocks, lower_bound: bound, limit }, isLast) {
    this.#shown = shown;
    this.#mark(shown.replaceAll("\n", ""));
    const headline = `${counted(blocks, "block")} to place`;
    const least = `At least ${grouped(bound)} are needed.`;
    if (blocks === bound) {
      say("sky-status", {
        tone: "good",
        headline,
        detail: "It is proven that fewer cannot join the players.",
      });
    } else if (isLast) {
      const spent = limit === "out-of-memory" ? "Memory" : "Time";
      const detail = `${spent} ran out before the proof. ${least}`;
      say("sky-status", { tone: "warn", headline, detail });
    } else say("sky-status", { tone: "busy", headline, detail: `Looking for fewer. ${least}` });
  }
}
