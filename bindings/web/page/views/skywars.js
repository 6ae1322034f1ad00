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
/** @import { Words } from "../controls.js" */
/** @import { Placement } from "../schema.js" */

/** Each symbol's sprite. A player stands on a block. */
const SKY_SPRITES = { block: "#T*", bridge: "+", player: "T", enemy: "*" };
/** The command line takes far larger maps, but they cannot be painted. */
const MOST_PAINTED_SIDE = 128;

/** Painting a Skywars map, and seeing the fewest blocks that join its players. @implements {View} */
export class SkywarsView {
  #app;
  #background;
  #text = find("#sky-text", HTMLTextAreaElement);
  #painter = new Painter(byId("skywars"), this.#text.defaultValue.trim().split("\n"), {
    symbols: ".#T*",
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
    this.#app = app;
    this.#background = app.newBackground();
    this.#text.addEventListener("input", () =>
      this.#dropVerdict({ tone: "plain", headline: "The text has changed", detail: "Open it." }),
    );
    onClicks({
      "open-sky": () => this.take(this.#text.value),
      "copy-sky": () => copyText(this.#shown || this.#text.value, "the map"),
      "clear-sky": () =>
        this.#painter.open(this.#painter.rows.map((row) => ".".repeat(row.length))),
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
    this.#background.cancel();
  }

  /** @param {string} text */
  take(text) {
    this.#text.value = text;
    try {
      const rows = this.#app.engine.ask("readSkywars", text);
      if (Math.max(rows.length, rows[0].length) > MOST_PAINTED_SIDE) {
        throw new Failure(
          "refusal",
          `the page takes ${MOST_PAINTED_SIDE} cells a side, and the skywars program more`,
        );
      }
      this.#painter.open(rows);
    } catch (error) {
      this.#dropVerdict({ tone: "bad", headline: "The text is not a map that can be shown" });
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

  /** @param {Words} words What is said in its place. */
  #dropVerdict(words) {
    this.#background.cancel();
    this.#shown = "";
    this.#mark(this.#painter.rows.join(""));
    say("sky-status", words);
  }

  async #solve() {
    const text = `${this.#painter.rows.join("\n")}\n`;
    this.#text.value = text;
    this.#app.updateAddress();
    byId("sky-fault").replaceChildren();
    this.#dropVerdict({ tone: "busy", headline: "Searching…" });
    try {
      this.#showBridges(
        await this.#background.ask("skywars", text, (best) => this.#showBridges(best, false)),
        true,
      );
    } catch (error) {
      const [cause] = Failure.from(error).message.split("\n");
      say("sky-status", { tone: "warn", headline: "Not a map yet", detail: sentence(cause) });
    }
  }

  /** @param {Placement} placement @param {boolean} isLast */
  #showBridges({ map, blocks, lower_bound: bound, limit }, isLast) {
    this.#shown = map ?? "";
    this.#mark(this.#shown.replaceAll("\n", ""));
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
