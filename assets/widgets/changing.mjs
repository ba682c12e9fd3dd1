/** What any control does with a new value. */

import { config } from "../config.mjs";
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
  if (value === session.settings[name] && session.side !== "both") return;
  // A rate that suits one optimiser wrecks another, so it follows unless it was chosen by hand.
  const { optimizer, lr } = session.settings;
  const follows = name === "optimizer" && lr === config.usualRates[optimizer];
  session.change({ [name]: value, ...(follows && { lr: config.usualRates[asked.optimizer] }) });
  session.dispatchEvent(new Event("control"));
  if (follows)
    reply(say("toolbar.rate_follows", { rate: session.settings.lr }), {
      tone: "note",
    });
  const { batch } = session.settings;
  if (batch !== asked.batch) {
    reply(say("toolbar.batch_raised", { most: config.maxBatches, batch }));
  }
}
