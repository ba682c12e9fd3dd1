/** Links to what is on screen, for people and for other pages. */

import { fits, writeQuery } from "../run/link.mjs";
import { changed } from "../run/store.mjs";
import { find, onAction } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { register } from "../widgets/react.mjs";
import { copy } from "./clipboard.mjs";
import { Embedding, embedQuery } from "./embedding.mjs";
import { saveRun } from "./files.mjs";

/**
 * @param {Session} session
 * @param {string} query
 */
function fitsOrOffersFile(session, query) {
  const possible = fits(query) && !session.settings.own;
  if (!possible) {
    const what = session.settings.own ? "Your own data is" : "This run holds";
    reply(`${what} too much to fit in a link. Send it as a file instead.`, {
      action: ["Save the file", () => saveRun(session)],
    });
  }
  return possible;
}

/** @param {Session} session */
export function bindSharing(session) {
  onAction("share", async () => {
    const { panels } = session.display.frame;
    const query = writeQuery(session, session.epoch, { ...session.display.describe(), panels });
    if (!fitsOrOffersFile(session, query)) return;
    const what = `link to this run at epoch ${session.epoch}`;
    const link = new URL(query, location.href).href;
    const copied = await copy(link);
    reply(copied ? `Copied a ${what}.` : `Copy this ${what}:`, { tone: "note", link, copied });
  });
  register({ Embedding });
  onAction("embed", () => {
    if (!fitsOrOffersFile(session, embedQuery(session, { hide: ["more"] }))) return;
    /** @type {HTMLDialogElement} */ (find("#embed")).showModal();
    changed(); // its link is worked out only while it is open
  });
}
