/** The further settings, which open beside the panels. */

import { offered, page } from "../run/page.mjs";
import { find } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { checkbox, icon, textButton } from "./elements.mjs";
import { act, html, together, useDerived, useSession } from "./react.mjs";

/** @import { KeyboardEvent, ReactNode } from "react" */

export function SettingsButton() {
  const [open, hidden] = useDerived(() => [page.settings, !offered("controls", "more")]);
  const onClick = act(() => {
    page.settings = !open;
    if (!open) requestAnimationFrame(() => find("#settings").focus({ preventScroll: true }));
  });
  return textButton(together(icon("sliders"), say("toolbar.settings")), {
    ...{ hidden, onClick, "data-control": "more" },
    ...{ "aria-expanded": open, "aria-controls": "settings" },
  });
}

/** @param {{children: ReactNode}} properties */
export function FurtherSettings({ children }) {
  const open = useDerived(() => page.settings);
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Escape") return;
    event.preventDefault();
    page.settings = false;
    find('[aria-controls="settings"]').focus();
  };
  const labels = { id: "settings", "aria-label": say("toolbar.settings"), tabIndex: -1 };
  return html.aside({ ...labels, hidden: !open, onKeyDown }, open && children);
}

export function NewSeed() {
  return textButton(together(icon("dice"), say("toolbar.new_seed")), {
    title: say("toolbar.new_seed_hint"),
    "data-action": "new-seed",
    onClick: act((session) => session.newSeed()),
  });
}

/** @param {{name: "heldout" | "folds"}} properties */
export function Switch({ name }) {
  const [checked, applies] =
    useSession(({ display, canFold, run }) => [
      display[name],
      name === "folds" ? canFold : !run.samples,
    ]) ?? [];
  const onChange = act(({ display }) => Object.assign(display, { [name]: !checked }));
  return applies && checkbox(say(`switches.${name}`), { checked, onChange });
}
