/** The commands that upload a table, and that lead back to the tab's other sets. */

import { ownSets } from "../run/own.mjs";
import { reply } from "../shell/notices.mjs";
import { textButton } from "../widgets/elements.mjs";
import { act, html, together, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { chooseTable } from "./table-dialog.mjs";

export function OwnSets() {
  const sets = useSession(({ settings }) =>
    ownSets().flatMap((own, place) => (own === settings.own ? [] : { name: own.name, place })),
  );
  const back = (sets ?? []).map(({ name, place }) =>
    textButton(say("own.back", { name }), {
      onClick: act((session) =>
        session.restart({ dataset: "own", own: ownSets()[place], flip: 0 }),
      ),
    }),
  );
  return together(
    textButton(say("own.upload"), { "data-action": "upload", onClick: act(upload) }),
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
  reply(say("own.uploaded", { rows: own.training, name: own.name, held }), {
    tone: "note",
  });
}
