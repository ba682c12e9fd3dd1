/** Opens the link in the address bar, and keeps the address bar equal to the session. */

import { config } from "../config.mjs";
import { askPatiently } from "../run/api.mjs";
import { fits, writeQuery } from "../run/link.mjs";
import { recall } from "../run/own.mjs";
import { Run } from "../run/run.mjs";
import { find, findAll, reducedMotion } from "./dom.mjs";
import { notify, OFFLINE, reply } from "./notices.mjs";

/** Browsers refuse a page that rewrites its address much more often. */
const REWRITE_MS = 350;

/**
 * @param {Session} session
 * @param {string} query
 */
export async function openLink(session, query) {
  show(session, await readPatiently(query));
}

/**
 * Puts on screen what the server read from a link or a file.
 * @param {Session} session
 * @param {{runs: any[], epoch: number | null, display: Display, problems: string[]}} opened
 */
export function show(session, { runs, epoch, display, problems }) {
  reply("");
  notify("link", problems.join(" "));
  // Whether the page is embedded is settled by the address that it was loaded from.
  const { embed, hide } = session.runs.length ? session.display : display;
  Object.assign(session.display, display, { embed, hide });
  document.documentElement.classList.toggle("embedded", embed);
  for (const part of hide) find(`[data-control="${part}"]`).hidden = true;
  session.side = "b";
  session.wantsToPlay = !reducedMotion.matches;
  session.load(runs.map(Run.from), epoch);
}

/** @param {Session} session */
export function bindPresets(session) {
  for (const element of findAll("[data-preset]")) {
    element.addEventListener("click", async (event) => {
      event.preventDefault();
      const { link, note } = config.presets[element.dataset.preset ?? ""];
      await openLink(session, `?${link}`);
      reply(note, { tone: "note" });
    });
  }
}

/** @param {string} query */
async function readPatiently(query) {
  const own = /dataset=own/i.test(query) && recall();
  const read = (/** @type {string | undefined} */ body) =>
    askPatiently(`link${query}`, body, () => notify("offline", OFFLINE));
  // What the tab has stored may not be usable. Without it, the reply says so.
  const link = await read(own ? JSON.stringify(own) : undefined).catch(() => read(undefined));
  notify("offline", "");
  return link;
}

/** @param {Session} session */
export function followInAddressBar(session) {
  let timer = 0;
  const write = () => {
    const epoch = session.wantsToPlay || session.target === 0 ? null : session.target;
    const { embed, hide } = session.display;
    const full = writeQuery(session, epoch, { embed, hide });
    const query = fits(full) ? full : writeQuery(session, null, { embed, hide }, false);
    timer = 0;
    if (query === location.search) return;
    history.replaceState(null, "", query);
    timer = setTimeout(write, REWRITE_MS);
  };
  session.addEventListener("change", () => timer || write());
}
