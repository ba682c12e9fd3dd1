/** Compare: its button, which run the controls change, and what differs between the two. */

import { differencesInWords, runLabel } from "../shell/differences.mjs";
import { textButton } from "./elements.mjs";
import { act, html, useSession } from "./react.mjs";

export function CompareButton() {
  return textButton("Compare", {
    title: "Train two runs side by side",
    "data-action": "compare",
    "aria-pressed": useSession(({ comparing }) => comparing) ?? false,
    onClick: act((session) => session.toggleCompare()),
  });
}

export function CompareBar() {
  const { side, sentence } =
    useSession((session) => ({
      side: session.side,
      sentence: session.comparing ? differencesInWords(session) : "",
    })) ?? {};
  const sides = Object.entries({ a: "A", b: "B", both: "Both" }).map(([value, label]) =>
    textButton(label, {
      value,
      "data-action": "side",
      "aria-pressed": value === side,
      onClick: act((session) => session.chooseSide(value)),
    }),
  );
  return html.div(
    { className: "compare-bar second" },
    html.p({ id: "differences" }, sentence),
    html.span({ className: "label" }, "The controls change"),
    html.div({ role: "group", "aria-label": "The controls change" }, ...sides),
  );
}

/** @param {{run: number}} properties */
export function Badge({ run }) {
  const label = useSession((session) => session.runs[run] && runLabel(session, run));
  return html.span({ className: "badge" }, label);
}
