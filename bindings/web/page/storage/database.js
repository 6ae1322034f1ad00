// IndexedDB, which has room for much but writes a moment late.

/** One table, in a database of its own. */
export class Table {
  #database;
  #name;
  /** One connection, so that its transactions keep their order. @type {Promise<IDBDatabase> | undefined} */
  #opening;

  /** @param {string} database @param {string} name */
  constructor(database, name) {
    this.#database = database;
    this.#name = name;
  }

  /**
   * Settles when the transaction is on the disk, or has failed.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(table: IDBObjectStore) => T} act
   */
  async use(mode, act) {
    this.#opening ??= this.#open();
    try {
      const transaction = (await this.#opening).transaction(this.#name, mode);
      const requests = act(transaction.objectStore(this.#name));
      await new Promise((oncomplete, onabort) =>
        Object.assign(transaction, { oncomplete, onabort }),
      );
      return requests;
    } catch (error) {
      // The browser may have closed the connection.
      this.#opening = undefined;
      throw error;
    }
  }

  async #open() {
    const opening = indexedDB.open(this.#database);
    opening.onupgradeneeded = () => opening.result.createObjectStore(this.#name);
    await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
    return opening.result;
  }
}
