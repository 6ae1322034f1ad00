// Finding and making elements, and the keyboard. Text from a file or an address is only ever set
// as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 * @param {ParentNode} within
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`${selector} is no ${kind.name}`);
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** A copy of a template's content. @param {string} id */
export const copyOf = (id) =>
  document.importNode(find(`#${id}`, HTMLTemplateElement).content, true);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** As in "1 push" and "1,200 pushes". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : /(sh|x)$/.test(noun) ? "es" : "s"}`;
}

let toastTimer = 0;

/** Shows a short message for a few seconds. @param {string} message */
export function toast(message) {
  byId("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => byId("toast").replaceChildren(), 2000 + 40 * message.length);
}

/** @param {string} text @param {string} what */
export async function copyText(text, what) {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}.`);
  } catch {
    prompt(`The browser keeps the clipboard shut. Copy ${what} from here:`, text);
  }
}

/** @typedef {Record<string, () => void>} Keys What each key does, by its name in lower case. */

/** The keys that a focused control needs for itself. @type {[string, RegExp][]} */
const OWN_KEYS = [
  ["[type=range]", /^(arrow|page)/],
  ["[type=radio]", /^(arrow| )/],
  ["button, summary, [type=checkbox], [type=file]", /^( |enter)$/],
  ["a", /^enter$/],
  ["select", /^( |enter|arrowup|arrowdown)$/],
  ["textarea, [type=text], [type=number]", /./],
];

/** On a layout without Latin letters, a letter key is named by its place. @param {KeyboardEvent} event */
function nameOfKey({ key, code }) {
  const isForeign = key.length === 1 && !/\p{ASCII}/u.test(key) && code.startsWith("Key");
  return (isForeign ? code.slice("Key".length) : key).toLowerCase();
}

/** @param {() => Keys} currentKeys */
export function listenToKeys(currentKeys) {
  document.addEventListener("keydown", (event) => {
    const [key, target] = [nameOfKey(event), event.target];
    if (event.altKey || !(target instanceof Element)) return;
    if (OWN_KEYS.some(([control, keys]) => target.matches(control) && keys.test(key))) return;
    const modifier = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const action = currentKeys()[modifier + key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
