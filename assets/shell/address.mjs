/** Opens the link in the address bar, and keeps the session where a reload will find it. */

import { askPatiently } from "../run/api.mjs";
import { fits, writeQuery } from "../run/link.mjs";
import { ownSets } from "../run/own.mjs";
import { Run } from "../run/run.mjs";
import { keep, kept } from "../run/storage.mjs";
import { say } from "../words.mjs";
import { reducedMotion } from "./dom.mjs";
import { notify } from "./notices.mjs";

/** Browsers refuse a page that rewrites its address much more often. */
const REWRITE_MS = 350;
/** No query, or only what mail and social sites add to count clicks. */
const PLAIN = /^([?&](utm_\w+|fbclid|gclid)=[^&]*)*$/;

/**
 * Puts on screen what the server read from a link or a file.
 * @param {Session} session
 * @param {{runs: any[], epoch: number | null, display: Display, problems: string[]}} opened
 */
export function show(session, { runs, epoch, display, problems }) {
  const { embed, hide, panels, ...look } = display;
  Object.assign(session.display, look);
  if (!session.runs.length) {
    session.display.frame = { embed, hide, panels };
    if (embed) document.documentElement.classList.add("embedded");
  }
  session.side = "b";
  session.wantsToPlay = !reducedMotion.matches;
  session.load(runs.map(Run.from), epoch);
  notify("link", problems.join(" "));
}

/** Whether the page was reloaded, or reached by Back or Forward. */
export function isReturn() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit.type !== "navigate";
}

/** @param {string} query */
async function readPatiently(query) {
  const own = /dataset=own/i.test(query) && ownSets()[0];
  const read = (/** @type {string | undefined} */ body) =>
    askPatiently(`link${query}`, body, () => notify("offline", say("server.offline")));
  // What the tab has stored may not be usable. Without it, the reply says so.
  const link = await read(own ? JSON.stringify(own) : undefined).catch(() => read(undefined));
  notify("offline", "");
  return link;
}

/**
 * Opens the address, and from then on keeps it equal to the session. Edits may not fit there, so
 * the tab stores them too. Returns whether the visit is a plain one, which named no run.
 * @param {Session} session
 */
export async function openAddress(session) {
  const stored = kept("work");
  // The address is about to be spelled out, so a reload needs reminding that it was plain.
  const plain = PLAIN.test(location.search) || history.state?.plain === location.search;
  const resumes = isReturn() && stored?.queries.includes(location.search);
  if (resumes)
    show(session, { ...stored.work, display: { ...stored.work.display, ...stored.frame } });
  else show(session, await readPatiently(location.search));
  if (stored && !resumes && !session.display.frame.embed) {
    session.setAside = () => {
      show(session, stored.work);
      session.setAside = null;
    };
    keep("work", null); // it is offered once
  }

  let timer = 0;
  const write = () => {
    const { query } = addressOf(session);
    timer = 0;
    if (query === location.search) return;
    history.replaceState(null, "", query);
    timer = setTimeout(write, REWRITE_MS);
  };
  const store = () => {
    const { query, whole, frame } = addressOf(session);
    // The address bar may be a moment behind.
    const queries = [query, location.search];
    const here = session.edits.length || !whole;
    const aside = session.setAside && kept("work");
    keep(
      "work",
      here ? { queries, frame, work: session.describe() } : aside && { ...aside, queries: [] },
    );
  };
  watchWork(session, store);
  session.addEventListener("change", () => timer || write());
  write();
  if (!addressOf(session).whole) store();
  if (plain) history.replaceState({ plain: location.search }, "");
  return plain && !resumes;
}

/** @param {Session} session */
function addressOf(session) {
  const epoch = session.wantsToPlay || session.target === 0 ? null : session.target;
  const { frame } = session.display;
  const full = writeQuery(session, epoch, frame);
  // Another tab lacks these points, and would score the weights on others.
  const { own } = session.settings;
  const whole = fits(full) && !(session.edits.length && (own || !session.run.hasPoints));
  return { query: whole ? full : writeQuery(session, null, frame, false), whole, frame };
}

/**
 * Calls `store` after each change, and every so often as the epochs pass.
 * @param {Session} session
 * @param {() => void} store
 */
export function watchWork(session, store) {
  let { epoch } = session;
  session.addEventListener("change", store);
  setInterval(() => {
    if (epoch !== session.epoch) store();
    ({ epoch } = session);
  }, REWRITE_MS);
}
