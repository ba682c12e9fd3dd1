/** The commands that upload a table, and that lead back to the tab's other sets. */

import { ownSets } from "../run/own.mjs";
import { reply } from "../shell/notices.mjs";
import { textButton } from "../widgets/elements.mjs";
import { act, html, together, useSession } from "../widgets/react.mjs";
import { chooseTable } from "./table-dialog.mjs";

export function OwnSets() {
  const sets = useSession(({ settings }) =>
    ownSets().flatMap((own, place) => (own === settings.own ? [] : { name: own.name, place })),
  );
  const back = (sets ?? []).map(({ name, place }) =>
    textButton(`Back to “${name}”`, {
      onClick: act((session) =>
        session.restart({ dataset: "own", own: ownSets()[place], flip: 0 }),
      ),
    }),
  );
  return together(
    textButton("Upload a table…", { "data-action": "upload", onClick: act(upload) }),
    html.div({ id: "own-sets" }, ...back),
  );
}

/** @param {Session} session */
async function upload(session) {
  const own = await chooseTable();
  for (const camera of session.display.cameras) camera.reset();
  session.restart({ dataset: "own", own, flip: 0 });
  session.play();
  const held = own.labels.length - own.training;
  reply(`Training on ${own.training} rows of “${own.name}”, with ${held} held out.`, {
    tone: "note",
  });
}
