// Settings, and where the user was. The last tab to write wins, since nothing here is work.

export const PREFERENCE_PREFIX = "sokoban-1:";
/** Those that the browser would not store. @type {Map<string, string>} */
const refusedPreferences = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    const text = refusedPreferences.get(key) ?? localStorage.getItem(PREFERENCE_PREFIX + key);
    return JSON.parse(text ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Says whether the browser took it. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFERENCE_PREFIX + key, JSON.stringify(value));
    refusedPreferences.delete(key);
  } catch {
    refusedPreferences.set(key, JSON.stringify(value));
  }
  return !refusedPreferences.has(key);
}

/** Keeps what is typed or chosen in a control. @param {HTMLElement & { value: string }} control */
export function keepValue(control) {
  const usual = control.value;
  control.value = recall(control.id, usual);
  control.value ||= usual;
  control.addEventListener("input", () => remember(control.id, control.value));
}
