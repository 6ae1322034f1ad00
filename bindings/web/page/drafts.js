import { copyOf, find, toast } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { randomSeed } from "./controls.js";
import { records } from "./storage/records.js";

/** @import { Credits } from "./requests.js" */

/**
 * One version of a draft. The `id` stays as it is edited, and `key` is that of its record.
 * @typedef {{ id: string, text: string, key?: string, time?: number } & Credits} Draft
 */

/** From the oldest. @param {string} view @returns {Draft[]} */
export const draftsOf = (view) =>
  records.of(`drafts:${view}`).map(({ key, value }) => ({ ...JSON.parse(value), key }));

/** A view's list of drafts, and the one in hand. Only an edit or Delete takes anything from it. */
export class Drafts {
  /** @type {Draft} */
  current;
  #view;
  /** @type {Draft} */
  #sample;
  #list;
  /** @type {Draft[]} */
  #listed = [];

  /**
   * @param {HTMLElement} stage
   * @param {string} text What it shows on a first visit.
   * @param {() => void} onchoose Called when the user takes another draft in hand.
   */
  constructor(stage, text, onchoose) {
    this.#view = stage.id;
    this.#sample = { id: "", text };
    this.current = draftsOf(stage.id).at(-1) ?? this.#sample;
    find(".drafts", HTMLElement, stage).append(copyOf("drafts"));
    this.#list = find(".drafts select", HTMLSelectElement, stage);
    this.#list.addEventListener("change", () => {
      this.#take(this.#listed[this.#list.selectedIndex]);
      onchoose();
    });
    find("[name=delete]", HTMLElement, stage).addEventListener("click", () => {
      if (!this.current.key) return toast("The sample cannot be deleted.");
      if (!confirm("Delete this draft? It cannot be brought back.")) return;
      records.remove([this.current.key]);
      this.#take(draftsOf(this.#view).at(-1) ?? this.#sample);
      onchoose();
    });
    records.addEventListener("change", () => stage.hidden || this.#take(this.current));
  }

  /** Changes the draft in hand. @param {string} text */
  edit(text) {
    const { key, ...old } = this.current;
    if (text === old.text) return;
    // If another tab has changed it meanwhile, the two part ways.
    const isStored = draftsOf(this.#view).some((draft) => draft.key === key);
    if (key && isStored) this.#store({ ...old, text }, [key]);
    else this.#store({ ...old, id: randomSeed().toString(36), text }, []);
  }

  /** Takes another draft in hand: the one with this text, or a new one. @param {string} text @param {Credits} credits */
  open(text, credits = {}) {
    const isSame = (/** @type {Draft} */ draft) =>
      draft.text === text && (!credits.author || draft.author === credits.author);
    const same = [this.#sample, ...draftsOf(this.#view)].findLast(isSame);
    if (same) this.#take(same);
    else this.#store({ ...credits, id: randomSeed().toString(36), text }, []);
  }

  /** The fields of an address that name the draft, even to someone who lacks it. */
  fields() {
    const { id, text, title, author } = this.current;
    return { draft: id, title: title ?? "", author: author ?? "", map: text };
  }

  /** @param {URLSearchParams} fields @param {(text: string) => boolean} accepts */
  follow(fields, accepts = () => true) {
    const text = fields.get("map");
    // The address may be some edits behind.
    const id = fields.get("draft") ?? (text ? "" : this.current.id);
    const versions = draftsOf(this.#view).filter((draft) => draft.id === id);
    const kept = versions.find((it) => it.text === (text ?? this.current.text)) ?? versions.at(-1);
    if (kept || !text) return this.#take(kept ?? this.current);
    if (accepts(text))
      return this.open(text, { title: fields.get("title"), author: fields.get("author") });
    toast("The address holds no map that this view can show.");
    this.#take(this.current);
  }

  /** @param {Draft} draft @param {string[]} replaced */
  #store(draft, replaced) {
    const dated = { ...draft, time: Date.now() };
    const { key } = records.add(`drafts:${this.#view}`, JSON.stringify(dated), replaced);
    this.#take({ ...dated, key });
  }

  /** @param {Draft} draft */
  #take(draft) {
    this.current = draft;
    const all = [...draftsOf(this.#view).reverse(), this.#sample];
    this.#listed = all.some(({ key }) => key === draft.key) ? all : [draft, ...all];
    this.#list.replaceChildren(...this.#listed.map((draft) => new Option(nameOfDraft(draft))));
    this.#list.selectedIndex = this.#listed.findIndex(({ key }) => key === draft.key);
  }
}

const DRAFT_TIME = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
});

/** @param {Draft} draft */
function nameOfDraft({ key, text, title, time }) {
  const rows = text.replace(/\n+$/, "").split("\n");
  const name = key ? (title ?? "Draft") : "The sample";
  const parts = [name, `${rows[0].length}×${rows.length}`, time && DRAFT_TIME.format(time)];
  return parts.filter(Boolean).join(" · ");
}
