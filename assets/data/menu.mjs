/** The "Your own data" menu. */

import { ownSets, remember } from "../run/own.mjs";
import { find, onAction, textButton } from "../shell/dom.mjs";
import { reply } from "../shell/notices.mjs";
import { chooseTable } from "./chooser.mjs";

/** @param {Session} session */
export function bindOwnData(session) {
  onAction("upload", async () => {
    const own = await chooseTable();
    if (!own) return;
    for (const camera of session.display.cameras) camera.reset();
    session.restart({ dataset: "own", own, flip: 0 });
    session.play();
    const held = own.labels.length - own.training;
    reply(`Training on ${own.training} rows of “${own.name}”, with ${held} held out.`, {
      tone: "note",
    });
  });

  session.addEventListener("replace", () => remember(session.settings.own));
  remember(session.settings.own);
  onAction("own-data", () => {
    const others = ownSets().filter((own) => own !== session.settings.own);
    find("#own-sets").replaceChildren(
      ...others.map((own) =>
        textButton(`Back to “${own.name}”`, () =>
          session.restart({ dataset: "own", own, flip: 0 }),
        ),
      ),
    );
  });
}
