/** What was on screen, kept for a reload or Back. Each entry of the tab's history has its own. */

import { Batch } from "../run/batch.mjs";
import { recall } from "../run/own.mjs";
import { page } from "../run/page.mjs";
import { keep, kept } from "../run/storage.mjs";

const ENTRIES = 20;
/** These show something of the runs. The others are steps of a command, which a reload ends. */
const LASTING_DIALOGS = ["sweep", "variance", "replay", "paths"];

/** @typedef {{opened: Opened, view: Partial<typeof page>}} Screen */

/**
 * @param {Session} session
 * @returns {Screen}
 */
export function screenOf(session) {
  const { session: _, step, withheld, pointed, landscape, dialog, ...view } = page;
  const opened = session.describe();
  Object.assign(opened.display, session.display.frame);
  const lasting = LASTING_DIALOGS.includes(dialog) ? dialog : "";
  return { opened, view: { ...view, dialog: lasting } };
}

/**
 * @param {Session} session
 * @param {Screen} screen
 */
export function restore(session, { opened, view }) {
  session.open(opened);
  Object.assign(page, view);
}

/** @param {() => void} store called whenever the page may be about to go */
export function beforeLeaving(store) {
  const storeAll = () => {
    store();
    Batch.store();
  };
  addEventListener("pagehide", storeAll);
  // A phone ends a tab in the background without another word.
  document.addEventListener("visibilitychange", () => document.hidden && storeAll());
  addEventListener("pageshow", ({ persisted }) => persisted && recall());
}

/**
 * What this entry of the history has stored, and how to store more.
 * @param {boolean} returning
 */
export function historyEntry(returning) {
  // Chromium drops the entry's state if its address is rewritten while a reload is under way.
  const [latest] = kept("screens") ?? [];
  const dropped = returning && latest && kept(latest)?.addresses?.includes(location.search);
  const key = history.state?.key ?? (dropped ? latest : `screen ${Math.random()}`);
  history.replaceState({ key }, "");
  return {
    stored: kept(key),
    /** @param {unknown} value */
    store(value) {
      const keys = [
        key,
        ...(kept("screens") ?? []).filter((/** @type {string} */ each) => each !== key),
      ];
      // In a full store, the oldest make room.
      while (keys.length > ENTRIES || (!keep(key, value) && keys.length > 1))
        keep(keys.pop(), null);
      keep("screens", keys);
    },
  };
}
