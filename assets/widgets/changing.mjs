/** What any control does with a new value. */

import { changesFor } from "../config.mjs";
import { mostBatches } from "../run/run.mjs";
import { reply } from "../shell/notices.mjs";
import { say } from "../words.mjs";

/**
 * @param {Session} session
 * @param {string} name
 * @param {unknown} value
 */
export function changeSetting(session, name, value) {
  reply("");
  const asked = { ...session.settings, [name]: value };
  if (value === session.settings[name] && session.display.side !== "both") return;
  const changes = changesFor(session.settings, name, value);
  const follows = name !== "lr" && "lr" in changes && changes.lr !== asked.lr;
  session.change(changes);
  session.dispatchEvent(new Event("control"));
  if (name === "task" && asked.own && !session.settings.own)
    reply(say("own.other_task", { name: asked.own.name }), { tone: "note" });
  if (follows)
    reply(say("toolbar.rate_follows", { rate: session.settings.lr }), {
      tone: "note",
    });
  const { batch } = session.settings;
  if (batch !== asked.batch) {
    reply(say("toolbar.batch_raised", { most: mostBatches(session.settings), batch }));
  }
}
