/** The dialog that gives a link, or an iframe, for slides and course pages. */

import { writeQuery } from "../run/link.mjs";
import { make } from "../shell/dom.mjs";
import { checkbox, textButton } from "../widgets/elements.mjs";
import { html, together, useRef, useSession, useState } from "../widgets/react.mjs";
import { say } from "../words.mjs";
import { copy } from "./clipboard.mjs";

const COPIED_MS = 2000;

/**
 * @param {Session} session
 * @param {{hide: string[], panels?: string[], autoplay?: boolean}} choices
 */
export function embedQuery(session, { hide, panels = session.display.frame.panels, autoplay }) {
  const display = { ...session.display.describe(), embed: true, hide, panels };
  return writeQuery(session, autoplay ? null : session.epoch, display);
}

/** @param {{panels: string[], parts: string[]}} properties */
export function Embedding({ panels: allPanels, parts }) {
  const [choices, choose] = useState(
    /** @type {Parameters<typeof embedQuery>[1]} */ ({ hide: ["more"] }),
  );
  const [copied, setCopied] = useState({ label: "", verdict: "" });
  const box = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const shown = useSession((session) => ({
    panels: choices.panels ?? session.display.frame.panels,
    query: embedQuery(session, choices),
  }));
  const { panels = [], query = "" } = shown ?? {};
  const link = new URL(query, location.href).href;
  const toggled = (
    /** @type {string[]} */ all,
    /** @type {string[]} */ on,
    /** @type {string} */ name,
  ) => all.filter((each) => on.includes(each) !== (each === name));

  const panelBoxes = allPanels.map((name) =>
    checkbox(say(`panels.titles.${name}`), {
      checked: panels.includes(name),
      disabled: `${panels}` === name,
      onChange: () => choose({ ...choices, panels: toggled(allPanels, panels, name) }),
    }),
  );
  const partBoxes = parts.map((name) =>
    checkbox(say(`embed.parts.${name}`), {
      checked: !choices.hide.includes(name),
      onChange: () => choose({ ...choices, hide: toggled(parts, choices.hide, name) }),
    }),
  );
  const size = { width: "100%", height: "640" };
  const texts = {
    link: () => link,
    html: () => make("iframe", { src: link, title: say("embed.frame_title"), ...size }).outerHTML,
  };
  const buttons = Object.entries(texts).map(([label, textOf]) =>
    textButton((copied.label === label && copied.verdict) || say(`embed.copy.${label}`), {
      onClick: async () => {
        setCopied({
          label,
          verdict: (await copy(textOf())) ? say("embed.copied") : say("embed.copy_by_hand"),
        });
        requestAnimationFrame(() => box.current?.select());
        setTimeout(() => setCopied((last) => ({ ...last, verdict: "" })), COPIED_MS);
      },
    }),
  );
  const asHtml = copied.label === "html" && texts.html();
  return together(
    html.fieldset({}, html.legend({}, say("embed.panels")), ...panelBoxes),
    html.fieldset({}, html.legend({}, say("embed.show")), ...partBoxes),
    checkbox(say("embed.autoplay"), {
      checked: choices.autoplay ?? false,
      onChange: () => choose({ ...choices, autoplay: !choices.autoplay }),
    }),
    html.textarea({
      id: "embed-link",
      readOnly: true,
      "aria-label": say("embed.link"),
      ref: box,
      value: asHtml || link,
    }),
    html.div({ className: "buttons" }, ...buttons),
  );
}
