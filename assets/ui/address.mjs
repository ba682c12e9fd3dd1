/** Opens the link in the address bar, and keeps the address bar equal to the session. */

import { ask, retryDelay } from "../run/api.mjs";
import { writeQuery } from "../run/link.mjs";
import { Run } from "../run/run.mjs";
import { reducedMotion } from "./dom.mjs";
import { notify } from "./notices.mjs";
import { OFFLINE } from "./trouble.mjs";

/** @import { Session } from "../run/session.mjs" */

/** Browsers refuse a page that rewrites its address much more often. */
const REWRITE_MS = 350;

/**
 * @param {Session} session
 * @param {string} query
 */
export async function openLink(session, query) {
  const { runs, epoch, problems } = await readPatiently(query);
  notify("link", problems.join(" "));
  session.wantsToPlay = !reducedMotion.matches;
  session.load(
    runs.map((/** @type {Run} */ run) => new Run(run.settings, run.segments)),
    epoch,
  );
}

/** @param {string} query */
async function readPatiently(query) {
  for (let failures = 0; ; failures++) {
    try {
      const link = await ask(`link${query}`);
      notify("offline", "");
      return link;
    } catch {
      notify("offline", OFFLINE);
      await new Promise((resolve) => setTimeout(resolve, retryDelay(failures)));
    }
  }
}

/** @param {Session} session */
export function followInAddressBar(session) {
  let timer = 0;
  const write = () => {
    const epoch = session.wantsToPlay || session.target === 0 ? null : session.target;
    const query = writeQuery(session, epoch);
    timer = 0;
    if (query === location.search) return;
    history.replaceState(null, "", query);
    timer = setTimeout(write, REWRITE_MS);
  };
  session.addEventListener("change", () => timer || write());
}
