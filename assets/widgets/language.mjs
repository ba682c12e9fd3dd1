/** The menu of languages. It holds the theme's button too, so the header is no fuller for it. */

import { switchTo } from "../run/language.mjs";
import { language, say } from "../words.mjs";
import { icon, textButton } from "./elements.mjs";
import { Menu } from "./menu.mjs";
import { h, html, together } from "./react.mjs";

/** @param {{languages: {code: string, name: string, translator: string}[], children: import("react").ReactNode}} properties */
export function LanguageMenu({ languages, children }) {
  const buttons = languages.map(({ code, name, translator }) =>
    textButton(
      together(
        html.span({ lang: code, translate: "no" }, name),
        translator === "model" && html.small({}, say("language.by_model")),
      ),
      {
        value: code,
        "aria-pressed": code === language(),
        onClick: () => code === language() || switchTo(code),
      },
    ),
  );
  const label = say("language.menu");
  const sheet = together(
    html.fieldset({ className: "commands" }, html.legend({}, say("language.title")), ...buttons),
    html.div({ className: "commands" }, children),
  );
  return h(Menu, {
    name: "language",
    label: icon("globe"),
    opener: { className: "icon-button", title: label, "aria-label": label },
    children: sheet,
  });
}
