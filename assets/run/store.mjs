/** Tells the views that the state has changed. They derive what they show from it, and keep no copy. */

/** @type {Set<() => void>} */
const views = new Set();
let [stale, held] = [false, false];

/** @param {() => void} view called after each change, until the returned function is */
export function subscribe(view) {
  views.add(view);
  return () => views.delete(view);
}

/** Whatever changes the state calls this. The views follow once that code has finished. */
export function changed() {
  stale = true;
  if (!held) queueMicrotask(flush);
}

/** Brings the views up to date now, if they are behind. */
export function flush() {
  if (!stale) return;
  stale = false;
  for (const view of views) view();
}

/**
 * The changes that `work` makes wait for `flush`. The clocks move in every frame, which is more
 * often than anybody can read.
 * @param {() => void} work
 */
export function holding(work) {
  held = true;
  try {
    work();
  } finally {
    held = false;
  }
}

/**
 * Giving one of its properties a new value counts as a change.
 * @template {object} T
 * @param {T} state
 * @returns {T}
 */
export function observed(state) {
  return new Proxy(state, {
    set(target, name, value) {
      if (Reflect.get(target, name) !== value) changed();
      return Reflect.set(target, name, value);
    },
  });
}
