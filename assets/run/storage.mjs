/**
 * Runs something that touches the browser's storage. A frame in another site's page may have none,
 * and what would have been kept then lasts only for the visit.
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
