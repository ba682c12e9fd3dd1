/** Opens the link in the address bar, and keeps the address equal to the session. */

import { config } from "../config.mjs";
import { askPatiently, pageAddress } from "../run/api.mjs";
import { fits, writeQuery } from "../run/link.mjs";
import { ownSets, remember } from "../run/own.mjs";
import { page } from "../run/page.mjs";
import { keep, kept } from "../run/storage.mjs";
import { say } from "../words.mjs";
import { EMBEDDED } from "./appearance.mjs";
import { reducedMotion } from "./dom.mjs";
import { notify } from "./notices.mjs";
import { beforeLeaving, historyEntry, restore, screenOf } from "./returning.mjs";

/** Browsers refuse a page that rewrites its address much more often. */
const REWRITE_MS = 350;
/** No query, or only what mail and social sites add to count clicks. */
const PLAIN = /^([?&](utm_\w+|fbclid|gclid)=[^&]*)*$/;

/**
 * Puts on screen what the server read from a link or a file.
 * @param {Session} session
 * @param {Opened} opened
 */
export function show(session, opened) {
  session.open(opened, !reducedMotion.matches);
  notify("link", opened.problems?.join(" ") ?? "");
}

/**
 * The same, for runs that stand beside words about their training. If nothing may move unasked,
 * they are shown trained.
 * @param {Session} session
 * @param {Opened} opened
 */
export function showDescribed(session, opened) {
  const epoch = reducedMotion.matches ? opened.runs[0].settings.stop : null;
  show(session, { ...opened, epoch: opened.epoch ?? epoch });
}

/**
 * From a lesson, opens a run at its end.
 * @param {Run} run
 */
export function toPlayground(run) {
  remember(run.settings.own);
  const query = writeQuery({ runs: [run] }, run.settings.stop, {});
  open(pageAddress(config.root) + query, EMBEDDED ? "_blank" : "_self");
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
 * Opens the address, or what was on screen when it was last left, and from then on keeps the address
 * equal to the session. Returns whether the visit is a plain one, which named no run.
 * @param {Session} session
 */
export async function openAddress(session) {
  const entry = historyEntry(isReturn());
  /** @type {string[]} The last few that were rewritten. */
  let addresses = [];
  const { screen, plain = PLAIN.test(location.search) } = entry.stored ?? {};
  page.preset = presetAt(location.search);
  if (screen) restore(session, screen);
  else if (page.preset) showDescribed(session, config.presets[page.preset].opened);
  else show(session, await readPatiently(location.search));

  // Edits follow the reader through the tab, unless it is a frame in a page that may have many.
  const { embed } = session.display.frame;
  if (embed) document.documentElement.classList.add("embedded");
  else session.aside.keep(kept("edits") ?? [], session.edits);
  beforeLeaving(() => {
    entry.store({ screen: screenOf(session), plain, addresses });
    if (!embed)
      keep(
        "edits",
        [session.work, ...session.aside.works].filter(({ edits }) => edits.length),
      );
  });

  let timer = 0;
  const write = () => {
    const query = addressOf(session);
    timer = 0;
    if (query === location.search) return;
    addresses = [location.search, ...addresses].slice(0, 5);
    history.replaceState(history.state, "", query);
    timer = setTimeout(write, REWRITE_MS);
  };
  session.addEventListener("change", () => timer || write());
  write();
  return plain;
}

/** @param {string} query */
function presetAt(query) {
  return (
    Object.keys(config.presets).find((name) => query === `?${config.presets[name].link}`) ?? ""
  );
}

/** @param {Session} session */
function addressOf(session) {
  const epoch = session.wantsToPlay || session.target === 0 ? null : session.target;
  const { frame } = session.display;
  const full = writeQuery(session, epoch, frame);
  // Another tab lacks these points, and would score the weights on others.
  const { own } = session.settings;
  const whole = fits(full) && !(session.edits.length && (own || !session.run.hasPoints));
  return whole ? full : writeQuery(session, null, frame, false);
}
