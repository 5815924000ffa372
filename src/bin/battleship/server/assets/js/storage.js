/** What this browser remembers. With storage off or full, it lasts until the page is closed. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(key, otherwise) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(`battleship-1:${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value `null` forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`battleship-1:${key}`);
    else localStorage.setItem(`battleship-1:${key}`, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** @param {string} prefix */
export function keysFrom(prefix) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key.replace("battleship-1:", ""));
  } catch {
    // Storage is off.
  }
  return [...keys].filter((key) => key.startsWith(prefix));
}
