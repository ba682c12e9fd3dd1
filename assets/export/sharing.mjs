/** Links to what is on screen, for people and for other pages. */

import { fits, writeQuery } from "../run/link.mjs";
import { onAction } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { register } from "../widgets/react.mjs";
import { say } from "../words.mjs";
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
    reply(say(session.settings.own ? "share.own_data" : "share.too_long"), {
      action: [say("share.save"), () => saveRun(session)],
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
    const { epoch } = session;
    const link = new URL(query, location.href).href;
    const copied = await copy(link);
    reply(say(copied ? "share.copied" : "share.copy", { epoch }), { tone: "note", link, copied });
  });
  register({ Embedding });
  onAction("embed", () => {
    if (!fitsOrOffersFile(session, embedQuery(session, { hide: ["more"] }))) return;
    openDialog("embed");
  });
}
