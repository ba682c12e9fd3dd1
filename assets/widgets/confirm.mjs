/** A button whose command has a price, and so asks first. */

import { say } from "../words.mjs";
import { textButton } from "./elements.mjs";
import { html, together, useRef, useState } from "./react.mjs";

/**
 * The question comes below the button, so that a double click cannot answer it.
 * @param {{label: string, question: string, yes: string, command: () => void, hidden?: boolean}} properties
 *   without a question, it acts at once
 */
export function Confirm({ label, question, yes, command, hidden }) {
  const [asking, ask] = useState(false);
  const opener = useRef(/** @type {HTMLButtonElement | null} */ (null));
  const answer = (/** @type {boolean} */ agreed) => () => {
    ask(false);
    opener.current?.focus();
    if (agreed) command();
  };
  const onClick = () => (question ? ask(true) : command());
  return together(
    textButton(label, { hidden, onClick, ref: opener }),
    asking &&
      question &&
      html.div(
        { className: "question", role: "group", "aria-label": question },
        html.p({}, question),
        textButton(yes, { onClick: answer(true) }),
        textButton(say("dialog.cancel"), { onClick: answer(false), autoFocus: true }),
      ),
  );
}
