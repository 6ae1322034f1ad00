// The files of the user's collections, as they were opened.

import { Table } from "./database.js";
import { abandonWrite, showUnsaved, writeUntilTaken } from "./unsaved.js";

/** @typedef {{ bytes: Uint8Array, encoding: string }} LevelFile */

const fileTable = new Table("sokoban-1:", "files");
/** @type {Map<string, LevelFile>} */
const unsavedFiles = new Map();

/** @param {string} id @returns {Promise<LevelFile | undefined>} */
export async function recallFile(id) {
  const read = () => fileTable.use("readonly", (table) => table.get(id)).catch(() => undefined);
  return unsavedFiles.get(id) ?? (await read())?.result;
}

/** @param {string} id @param {LevelFile} file */
export async function rememberFile(id, file) {
  unsavedFiles.set(id, file);
  const write = () => fileTable.use("readwrite", (table) => table.put(file, id));
  if (await writeUntilTaken(id, write)) unsavedFiles.delete(id);
}

/** @param {string} id */
export function forgetFile(id) {
  unsavedFiles.delete(id);
  abandonWrite(id);
  showUnsaved();
  fileTable.use("readwrite", (table) => table.delete(id)).catch(() => {});
}
