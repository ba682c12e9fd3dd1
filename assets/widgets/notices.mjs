/** Shows the messages of `shell/notices.mjs`. */

import { changed } from "../run/store.mjs";
import { dismiss, notices } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { iconButton, textButton } from "./elements.mjs";
import { html, useDerived } from "./react.mjs";

/** @param {HTMLInputElement | null} box */
const selectAll = (box) => box?.select();

const current = () => [...notices].filter(([, { dismissed }]) => !dismissed);

/** @type {ReturnType<typeof current> | null} While a panel is dragged, no notice may come or go and so move it. */
let frozen = null;

/** @param {PointerEvent} event */
function freeze({ type, target, button }) {
  if (frozen) changed();
  const onPanel = target instanceof Element && target.matches(".panel canvas");
  frozen = type === "pointerdown" && button === 0 && onPanel ? current() : null;
}

for (const type of /** @type {const} */ (["pointerdown", "pointerup", "pointercancel"]))
  addEventListener(type, freeze, { capture: true });

export function Notices() {
  const shown = useDerived(() => frozen ?? current());
  const each = shown.map(([key, { text, tone = "warning", action, link, copied, progress }]) =>
    html.div(
      { key: `${key} ${text}`, className: `notice ${tone}` },
      html.p({}, text),
      link &&
        html.input({
          type: "text",
          readOnly: true,
          value: link,
          "aria-label": say("share.link"),
          ref: copied ? undefined : selectAll,
        }),
      progress !== undefined && html.progress({ value: progress, "aria-label": text }),
      action && textButton(action[0], { onClick: () => notices.get(key)?.action?.[1]() }),
      iconButton("close", say("dialog.dismiss"), { title: undefined, onClick: () => dismiss(key) }),
    ),
  );
  return html.div({ id: "notices", role: "status" }, each);
}
