/**
 * The games in IndexedDB, which all tabs share. Each call of the service runs inside one transaction, after taking in
 * what other tabs have written, so none can write over another. A row's revision says how recent it is.
 */

/** @import {SavedGame} from "./messages.js" */
/** @import {Host} from "./service.js" */
/** @typedef {SavedGame & {revision: number}} Row */

/** @returns {Promise<?IDBDatabase>} Null if storage is off. */
async function open() {
  try {
    const opening = indexedDB.open("battleship", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("games", { keyPath: "id" }).createIndex("revision", "revision");
    const database = await result(opening);
    database.onversionchange = () => database.close();
    return database;
  } catch {
    return null;
  }
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Store {
  #database = open();
  /** The latest that this tab has seen. */
  #revision = 0;
  /** @type {Set<string>} The games that are still to be written. They are tried again with the next change. */
  #unsaved = new Set();

  /**
   * The call is made even if nothing can be stored.
   * @param {Host} host
   * @param {() => void} call
   * @returns {Promise<"unchanged" | "written" | "failed">}
   */
  async transact(host, call) {
    const games = await this.#catchUp(host).catch(() => null);
    call();
    const changed = host.changed();
    if (changed.length === 0) return "unchanged";
    for (const id of changed) this.#unsaved.add(id);
    if (!games || !(await this.#write(host, games).catch(() => false))) return "failed";
    this.#unsaved.clear();
    this.#revision++;
    return "written";
  }

  /** @param {Host} host */
  async #catchUp(host) {
    const games = (await this.#database)?.transaction("games", "readwrite").objectStore("games");
    if (!games) return null;
    /** @type {Row[]} */
    const rows = await result(games.index("revision").getAll(IDBKeyRange.lowerBound(this.#revision, true)));
    for (const { id, text, revision } of rows) {
      this.#revision = revision;
      try {
        host.load(id, text);
      } catch (error) {
        // It stays stored, and mustn't keep the other games from being played.
        console.warn(error);
      }
    }
    return games;
  }

  /**
   * @param {Host} host
   * @param {IDBObjectStore} games
   * @returns {Promise<boolean>} Whether it worked.
   */
  async #write(host, games) {
    for (const id of this.#unsaved) games.put({ id, text: host.save(id), revision: this.#revision + 1 });
    return new Promise((settle) => {
      games.transaction.oncomplete = () => settle(true);
      games.transaction.onabort = () => settle(false);
    });
  }
}
