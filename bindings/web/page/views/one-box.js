import {
  byId,
  copyText,
  counted,
  find,
} from "../../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Player } from "../../../../crates/sokoban-solver/src/draw/page/player.js";
import { Replay } from "../../../../crates/sokoban-solver/src/draw/page/replay.js";
import { keptSelect, onClicks, randomSeed, say, setText, showFault } from "../controls.js";
import { Drafts } from "../drafts.js";

/** @import { App, View } from "../app.js" */
/** @import { Words } from "../controls.js" */
/** @import { Fields } from "../requests.js" */
/** @import { MapReport } from "../schema.js" */

const CONTEST = { side: 20, mark: 114, hardMark: 233 };
const MAP_SECONDS = 20;

/** @param {MapReport} report @returns {Words} */
function contestVerdict({ map, solution }) {
  const [width, height] = [map?.[0].length, map?.length];
  const { side, mark, hardMark } = CONTEST;
  if (solution === null) {
    return {
      tone: "bad",
      headline: "No solution",
      detail: "The box cannot be pushed to the target.",
    };
  }
  const headline = `${counted(solution.length, "step")}, proven fewest`;
  if (width !== side || height !== side) {
    return {
      tone: "plain",
      headline,
      detail: `The map is ${width}×${height}, and the contest asks for ${side}×${side}.`,
    };
  }
  if (solution.length < mark)
    return { tone: "warn", headline, detail: `It is below the contest's mark of ${mark}.` };
  const hard = solution.length < hardMark ? "but not" : "and";
  return {
    tone: "good",
    headline,
    detail: `It passes the contest's mark of ${mark}, ${hard} the hard version's of ${hardMark}.`,
  };
}

/** Checking and forging maps with one box. @implements {View} */
export class OneBoxView {
  #app;
  #checker;
  #forge;
  #isForging = false;
  #player = new Player(byId("one-box"));
  #text = find("#map-text", HTMLTextAreaElement);
  #drafts = new Drafts(byId("one-box"), this.#text.defaultValue, () => this.#showDraft());
  #side = keptSelect("map-side");
  keys = this.#player.keys;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#checker = app.newBackground();
    this.#forge = app.newBackground();
    onClicks({
      "check-map": () => this.#showDraft(),
      "forge-map": () => (this.#isForging ? this.#showDraft() : this.#forgeMap()),
      "copy-map": () => copyText(this.#text.value, "the map"),
    });
    this.#text.addEventListener("input", (event) => {
      const [text, old] = [this.#text.value, this.#drafts.current.text];
      // Pasting over a map, or wiping it, is no edit of that map.
      const isPasted = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
      if (isPasted || text.length < old.length / 2) this.#drafts.open(text);
      else this.#drafts.edit(text);
      this.#setForging(false);
      this.#check(0);
    });
  }

  /** @param {URLSearchParams} fields */
  show(fields) {
    this.#player.onmove = () => this.#app.updateAddress();
    this.#drafts.follow(fields);
    this.#showDraft(Number(fields.get("move") ?? (fields.has("map") ? 0 : this.#player.move)));
  }

  hide() {
    this.#player.pause();
    this.#setForging(false);
  }

  fields() {
    return { ...this.#drafts.fields(), move: this.#player.move };
  }

  /** @param {string} text */
  take(text) {
    this.#drafts.open(text);
    this.#showDraft();
  }

  #showDraft(move = 0) {
    this.#setForging(false);
    this.#text.value = this.#drafts.current.text;
    this.#check(move, this.#text);
  }

  /** @param {number} move @param {HTMLTextAreaElement} [source] Where to select a faulty line. */
  async #check(move, source) {
    const { text } = this.#drafts.current;
    this.#app.updateAddress();
    if (!this.#isForging) say("map-status", { tone: "busy", headline: "Checking…" });
    try {
      const { board, report } = await this.#checker.ask("checkMap", text);
      if (text !== this.#drafts.current.text) return;
      byId("map-fault").replaceChildren();
      this.#player.load(new Replay(board, report.solution ?? "").seek(move));
      const words = contestVerdict(report);
      const forging = { tone: /** @type {const} */ ("busy"), detail: "Forging a longer one…" };
      say("map-status", this.#isForging ? { ...words, ...forging } : words);
    } catch (error) {
      if (text !== this.#drafts.current.text) return;
      this.#player.setMoves("", 0);
      say("map-status", { tone: "bad", headline: "This is not a map" });
      showFault("map-fault", error, source);
    }
  }

  async #forgeMap() {
    const side = Number(this.#side.value);
    this.#setForging(true);
    say("map-status", { tone: "busy", headline: "Forging…" });
    let [isFirst, timer] = [true, 0];
    /** Each gain is kept at once, but they can come faster than they can be drawn. @param {MapReport} best */
    const keep = ({ map }) => {
      const text = `${map?.join("\n")}\n`;
      if (isFirst) this.#drafts.open(text);
      else this.#drafts.edit(text);
      isFirst = false;
      this.#text.value = text;
      if (timer) return;
      timer = setTimeout(() => {
        timer = 0;
        if (this.#isForging) this.#check(0);
      }, 100);
    };
    /** @type {Fields<"forgeMap">} */
    const request = { size: [side, side], seed: randomSeed(), time_limit: MAP_SECONDS };
    keep(await this.#forge.ask("forgeMap", request, keep));
    this.#showDraft();
  }

  /** @param {boolean} isForging */
  #setForging(isForging) {
    this.#forge.cancel();
    this.#isForging = isForging;
    setText(byId("forge-map"), isForging ? "Stop" : "Forge");
  }
}
