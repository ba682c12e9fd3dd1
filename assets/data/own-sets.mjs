/** The commands that upload a table, and that lead back to the tab's other sets or remove them. */

import { unpack } from "../run/api.mjs";
import { ownSets, remember, samePoints, unusedName } from "../run/own.mjs";
import { reply } from "../shell/notices.mjs";
import { iconButton, textButton } from "../widgets/elements.mjs";
import { act, html, together, useSession } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { chooseTable } from "./table-dialog.mjs";

export function OwnSets() {
  const sets = useSession(({ settings }) =>
    ownSets().flatMap((own, place) => {
      if (samePoints(own, settings.own)) return [];
      // Opened files bring their own names, which another set may have.
      const namesakes = ownSets()
        .slice(0, place)
        .filter(({ name }) => name === own.name).length;
      const name = namesakes ? `${own.name} (${namesakes + 1})` : own.name;
      return { name, place, axes: own.axes?.map((axis) => axis.name).join(", ") };
    }),
  );
  const rows = (sets ?? []).map(({ name, place, axes }) =>
    html.div(
      {},
      textButton(say("own.back", { name }), {
        title: axes,
        onClick: act((session) =>
          session.restart({ dataset: "own", own: ownSets()[place], flip: 0 }),
        ),
      }),
      iconButton("close", say("own.remove", { name }), {
        onClick: () => remove(ownSets()[place], name),
      }),
    ),
  );
  return together(
    textButton(say("own.upload"), { "data-action": "upload", onClick: act(upload) }),
    html.div({ id: "own-sets" }, ...rows),
  );
}

/**
 * @param {import("../run/own.mjs").OwnData} own
 * @param {string} name
 */
function remove(own, name) {
  remember(null, own);
  const restore = () => {
    remember(own);
    reply("");
  };
  reply(say("own.removed", { name }), { tone: "note", action: [say("own.restore"), restore] });
}

/** @param {Session} session */
async function upload(session) {
  const table = await chooseTable();
  const own = { ...table, name: unusedName(table.name, table) };
  session.restart({ dataset: "own", own, flip: 0 });
  session.play();
  const [{ training: rows, name }, held] = [own, unpack(own.points).length / 2 - own.training];
  const notice = own.reserved
    ? say("own.uploaded_reserved", {
        rows,
        name,
        held,
        reserved: unpack(own.reserved.values).length,
      })
    : say("own.uploaded", { rows, name, held });
  reply(notice, { tone: "note" });
}
