/** The "Your own data" menu. */

import { recall, remember } from "../run/own.mjs";
import { find, onAction, setText } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { chooseTable } from "./chooser.mjs";

/** @param {Session} session */
export function bindOwnData(session) {
  onAction("upload", async () => {
    const own = await chooseTable();
    if (!own) return;
    for (const camera of session.display.cameras) camera.reset();
    session.restart({ dataset: "own", own });
    const held = own.labels.length - own.training;
    reply(`Training on ${own.training} rows of “${own.name}”, with ${held} held out.`, {
      tone: "note",
    });
  });
  onAction("back-to-own", () => session.restart({ dataset: "own", own: recall() }));

  const back = find('[data-action="back-to-own"]');
  const update = () => {
    const { own } = session.settings;
    remember(own);
    back.hidden = Boolean(own) || !recall();
    setText(back, `Back to “${recall()?.name}”`);
  };
  session.addEventListener("change", update);
  update();
}
