/** Compare: which run the controls change, and what differs between the two. */

import { differencesInWords, runLabel } from "../shell/differences.mjs";
import { say } from "../words.mjs";
import { iconButton, textButton } from "./elements.mjs";
import { act, html, useSession } from "./react.mjs";

export function CompareBar() {
  const { side, sentence } =
    useSession((session) => ({
      side: session.display.side,
      sentence: session.comparing ? differencesInWords(session) : "",
    })) ?? {};
  const sides = Object.entries({ a: "A", b: "B", both: say("compare.both") }).map(
    ([value, label]) =>
      textButton(label, {
        value,
        "data-action": "side",
        "aria-pressed": value === side,
        onClick: act(({ display }) => Object.assign(display, { side: value })),
      }),
  );
  return html.div(
    { className: "compare-bar second" },
    html.p({ id: "differences" }, sentence),
    html.span({ className: "label" }, say("compare.side")),
    html.div({ role: "group", "aria-label": say("compare.side") }, ...sides),
    iconButton("close", say("compare.end"), { onClick: act((session) => session.toggleCompare()) }),
  );
}

/** @param {{run: number}} properties */
export function Badge({ run }) {
  const label = useSession((session) => session.runs[run] && runLabel(session, run));
  return html.span({ className: "badge" }, label);
}
