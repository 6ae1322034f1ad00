// The page's own controls and messages.

import { byId, find, toast } from "../../../crates/sokoban-solver/src/draw/page/dom.js";
import { Failure } from "./engine.js";
import { keepValue } from "./storage/preferences.js";

/** Ties buttons, by id, to what they do. @param {Record<string, () => unknown>} actions */
export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions))
    byId(id).addEventListener("click", () => action());
}

/** A list whose choice outlasts a reload. @param {string} id */
export function keptSelect(id) {
  const select = find(`#${id}`, HTMLSelectElement);
  keepValue(select);
  return select;
}

/** Likewise for typed text. @param {string} id */
export function keptText(id) {
  const area = find(`#${id}`, HTMLTextAreaElement);
  keepValue(area);
  return area;
}

/** A screen reader reads a live region again whenever it is set. @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @typedef {{ tone: "plain" | "busy" | "good" | "warn" | "bad", headline: string, detail?: string }} Words */

/** Fills a `.status` element. @param {string} id @param {Words} words */
export function say(id, { tone, headline, detail = "" }) {
  byId(id).dataset.tone = tone;
  setText(find("b", HTMLElement, byId(id)), headline);
  setText(find("span", HTMLElement, byId(id)), detail);
}

/** @param {string} text */
export const sentence = (text) =>
  `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;

/**
 * Shows an error in a `.fault` element, and selects its line in the text that it came from.
 * @param {string} id
 * @param {unknown} error
 * @param {HTMLTextAreaElement} [source]
 */
export function showFault(id, error, source) {
  const { message, line } = Failure.from(error);
  const [headline, ...excerpt] = message.split("\n");
  const rows = Object.assign(document.createElement("pre"), { textContent: excerpt.join("\n") });
  byId(id).replaceChildren(sentence(headline), rows);
  if (!source || !line) return;
  const lines = source.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  source.focus();
  source.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
}

/** @param {string} name @param {BlobPart} content @param {string} type */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`Saved ${name}.`);
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/**
 * While `isWanted`, one finger on a board does not scroll the page. CSS alone would let the browser
 * take a quick stroke for a fling, and swallow the tap after it.
 * @param {SVGElement} board
 */
export function holdTouches(board, isWanted = () => true) {
  board.addEventListener(
    "touchmove",
    (event) => isWanted() && event.touches.length === 1 && event.preventDefault(),
    { passive: false },
  );
}
