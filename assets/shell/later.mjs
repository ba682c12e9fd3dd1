/** Code that the first screen does not need is fetched when it is first used. */

import { say } from "../words.mjs";
import { notify } from "./notices.mjs";

/** @type {Set<string>} */
const asked = new Set();

/**
 * A browser does not try a failed module again, so that takes a reload, which keeps the screen.
 * @param {string} name
 * @param {() => Promise<unknown>} load
 */
export function fetchOnce(name, load) {
  if (asked.has(name)) return;
  asked.add(name);
  load().catch((error) => {
    if (!(error instanceof TypeError)) throw error;
    notify("unfetched", say("server.unfetched"), {
      action: [say("server.reload"), () => location.reload()],
    });
  });
}
