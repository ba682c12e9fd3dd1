/** The browser's storage. A frame in another site's page may have none, and it can be full. */

import { ROOT } from "./api.mjs";

/** A notebook's cells share one tab and one origin, and each has work of its own. */
const SCOPE = `vfnn-${ROOT.match(/\/(cell-\w+\/)$/)?.[1] ?? ""}`;

/**
 * @template T
 * @param {() => T} use
 */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * Stores a value for as long as the tab lives. Returns whether that worked.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  const store = () => {
    sessionStorage.removeItem(SCOPE + key); // if the new value fails, the old one is out of date
    if (value !== null) sessionStorage.setItem(SCOPE + key, JSON.stringify(value));
    return true;
  };
  return withStorage(store) ?? false;
}

/**
 * What `keep` stored, or null.
 * @param {string} key
 * @returns {any}
 */
export function kept(key) {
  return withStorage(() => JSON.parse(sessionStorage.getItem(SCOPE + key) ?? "null")) ?? null;
}
