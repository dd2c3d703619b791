// What outlasts the tab. A browser may forbid that, or have no room.

/** What the browser would not take. It lasts until the page is reloaded. @type {Map<string, string | null>} */
const unkept = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return unkept.has(key) ? (unkept.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value Null forgets it.
 * @returns {boolean} Whether it will outlast the tab.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unkept.delete(key);
    return true;
  } catch {
    unkept.set(key, value);
    return false;
  }
}

/** @param {string} prefix */
export function keysWith(prefix) {
  const keys = new Set(unkept.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Then there are no others.
  }
  return [...keys].filter((key) => key.startsWith(prefix) && recall(key) !== null);
}
