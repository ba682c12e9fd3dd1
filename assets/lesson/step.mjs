/** The text beside a lesson's figure, and the buttons that turn its steps. */

import { config } from "../config.mjs";
import { pageAddress } from "../run/api.mjs";
import { linked } from "../run/language.mjs";
import { writeQuery } from "../run/link.mjs";
import { remember } from "../run/own.mjs";
import { page } from "../run/page.mjs";
import { EMBEDDED } from "../shell/appearance.mjs";
import { iconButton, textButton } from "../widgets/elements.mjs";
import { h, html, React, together, useDerived } from "../widgets/react.mjs";
import { language, say } from "../words.mjs";
import { plots } from "./curves.mjs";
import { Challenge, OpenQuestion, Prediction } from "./exercises.mjs";
import { onward, steps } from "./lesson.mjs";
import { Prose } from "./prose.mjs";

/** @typedef {{lesson: import("./lesson.mjs").Lesson}} Properties */

/** @param {Properties} properties */
export function StepList({ lesson }) {
  const current = useDerived(() => lesson.index);
  const dots = steps.map(({ title }, index) =>
    html.button({
      title,
      "aria-label": say("lesson.step", { number: index + 1, title }),
      "aria-current": index === current ? "step" : undefined,
      onClick: () => lesson.turn(index - current),
    }),
  );
  return together(...dots);
}

/** @param {Properties} properties */
export function StepText({ lesson }) {
  const [index, visit] = useDerived(() => [lesson.index, lesson.visits]);
  const step = steps[index];
  const place = { lesson, step };
  return h(
    React.Fragment,
    { key: visit },
    html.h2({}, step.title),
    h(Prose, { text: step.text }),
    Object.keys(step.curves).length > 0 && plots(step.curves),
    step.predict && h(Prediction, place),
    step.challenge && h(Challenge, place),
    step.write && h(OpenQuestion, place),
  );
}

/** It stands in for a figure that would give a prediction's answer away. */
export function Withheld() {
  const shown = useDerived(
    () => page.withheld && ["sweep", "variance", "paths"].includes(page.step?.figure ?? ""),
  );
  return html.p({ id: "withheld", hidden: !shown }, say("lesson.withheld"));
}

/** @param {Properties} properties */
export function StepButtons({ lesson }) {
  const { index, altered, unkept } = useDerived(() => ({
    index: lesson.index,
    altered: lesson.altered,
    unkept: lesson.homework.unkept,
  }));
  const last = index + 1 === steps.length;
  const next = last ? say("lesson.onward_to", { title: onward.title }) : say("lesson.next");
  // The address would change with every epoch, so it is written when it is about to be used.
  const carryOver = (/** @type {{currentTarget: HTMLAnchorElement}} */ { currentTarget }) => {
    const { session } = lesson;
    remember(session.settings.own);
    currentTarget.href =
      pageAddress(config.root) + writeQuery(session, session.epoch, session.display.describe());
    if (!linked.language && language() !== "en") currentTarget.href += `&lang=${language()}`; // it may be the lesson's
  };
  const link = html.a(
    {
      ...{
        id: "to-playground",
        href: pageAddress(config.root),
        target: EMBEDDED ? "_blank" : undefined,
      },
      ...{ onPointerDown: carryOver, onFocus: carryOver, onClick: carryOver },
      hidden: ["graph", "text"].includes(steps[index].figure),
    },
    say("lesson.to_playground"),
  );
  return together(
    html.p({ id: "unkept", className: "flaw", role: "status" }, unkept && say("lesson.unkept")),
    html.div(
      { className: "buttons", "data-more": say("lesson.more") },
      link,
      iconButton("restart", say("lesson.reset"), {
        "data-action": "reset-step",
        hidden: !altered,
        onClick: () => lesson.reset(),
      }),
      textButton(say("lesson.back"), {
        "data-action": "previous-step",
        disabled: index === 0,
        onClick: () => lesson.turn(-1),
      }),
      textButton(last ? say("lesson.onward") : say("lesson.next"), {
        ...{ "data-action": "next-step", "aria-label": next, title: next },
        onClick: () => lesson.turn(1),
      }),
    ),
  );
}
