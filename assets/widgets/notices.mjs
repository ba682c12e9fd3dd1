/** Shows the messages of `shell/notices.mjs`. */

import { dismiss, notices } from "../shell/notices.mjs";
import { say } from "../words.mjs";
import { iconButton, textButton } from "./elements.mjs";
import { html, useDerived } from "./react.mjs";

/** @param {HTMLInputElement | null} box */
const selectAll = (box) => box?.select();

export function Notices() {
  const shown = useDerived(() => [...notices].filter(([, { dismissed }]) => !dismissed));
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
