/** Things for the reader to do: predict, take up a challenge, and answer in their own words. */

import { config } from "../config.mjs";
import { flush } from "../run/store.mjs";
import { Confirm } from "../widgets/confirm.mjs";
import { textButton } from "../widgets/elements.mjs";
import { h, html, together, useDerived, useRef, useState } from "../widgets/react.mjs";
import { language, say } from "../words.mjs";
import { Prose } from "./prose.mjs";
import { inWords } from "./solved.mjs";

/** @import { ReactNode } from "react" */
/** @import { Kind } from "./homework.mjs" */
/** @typedef {{lesson: import("./lesson.mjs").Lesson, step: any}} Place */

/**
 * Such as "2 points". It is empty in a lesson that gives none.
 * @param {number} points
 * @param {boolean} lost it has been answered, and earned none of them
 */
export function worth(points, lost = false) {
  if (!(/** @type {any} */ (config).lesson.hasPoints)) return "";
  return say(lost && points ? "exercise.no_points" : "exercise.points", { count: points });
}

/** @param {Place & {kind: Kind, text: string, solved?: boolean, children?: ReactNode}} properties */
function Exercise({ lesson, step, kind, text, solved, children }) {
  /** @type {string[]} */
  const hints = step[kind].hints;
  const taken = useDerived(() => lesson.homework.answers(step.id).hints?.[kind] ?? 0);
  const given = useRef(/** @type {HTMLDivElement | null} */ (null));
  const onClick = () => {
    lesson.note({ hints: { ...lesson.answers.hints, [kind]: taken + 1 } });
    if (taken + 1 >= hints.length) given.current?.focus(); // the button is about to go
    requestAnimationFrame(() =>
      given.current?.lastElementChild?.scrollIntoView({ block: "nearest" }),
    );
  };
  return html.section(
    { className: solved ? "exercise solved" : "exercise" },
    html.div(
      { className: "options", lang: language() },
      html.h3(
        {},
        [say(`exercise.headings.${kind}`), worth(step[kind].points)].filter(Boolean).join(" · "),
      ),
      taken < hints.length &&
        textButton(taken ? say("exercise.another_hint") : say("exercise.hint"), { onClick }),
    ),
    h(Prose, { text }),
    html.div(
      { className: "hints", tabIndex: -1, ref: given },
      ...hints.slice(0, taken).map((text) => h(Prose, { text })),
    ),
    children,
  );
}

/** @param {Place} properties */
export function Prediction({ lesson, step }) {
  const { question, options, answer, because } = step.predict;
  const { first, waits } = useDerived(() => ({
    first: lesson.homework.prediction(step),
    waits: lesson.waits,
  }));
  const [latest, setLatest] = useState(/** @type {string | null} */ (null));
  const chosen = typeof first === "string" ? (latest ?? first) : null;
  const result = useRef(/** @type {HTMLDivElement | null} */ (null));
  const buttons = options.map((/** @type {string} */ option) =>
    textButton(option, {
      className: chosen !== null && option === answer ? "text-button right" : "text-button",
      "aria-pressed": chosen === null ? undefined : option === chosen,
      onClick: () => {
        setLatest(option);
        lesson.predict(option);
        requestAnimationFrame(() => result.current?.scrollIntoView({ block: "nearest" }));
      },
    }),
  );
  const verdict =
    chosen === null
      ? html.small({ className: "label", lang: language() }, waits && say("exercise.waits"))
      : together(
          html.strong(
            { lang: language() },
            chosen === answer ? say("exercise.right") : say("exercise.wrong", { answer }),
          ),
          first !== chosen &&
            html.span({ lang: language() }, ` ${say("exercise.first_kept", { first })}`),
          h(Prose, { text: because }),
        );
  return h(
    Exercise,
    { lesson, step, kind: "predict", text: question },
    html.div({ className: "options" }, ...buttons),
    html.div({ ref: result }, verdict),
  );
}

/** @param {Place} properties */
export function OpenQuestion({ lesson, step }) {
  const box = html.textarea({
    "aria-label": say("exercise.answer"),
    placeholder: say("exercise.kept"),
    lang: language(),
    rows: 4,
    maxLength: /** @type {any} */ (config).homework.longestAnswer,
    value: useDerived(() => lesson.homework.answers(step.id).write ?? ""),
    onChange: ({ currentTarget }) => {
      lesson.note({ write: currentTarget.value });
      flush();
    },
  });
  return h(Exercise, { lesson, step, kind: "write", text: step.write.question }, box);
}

/** @param {Place} properties */
export function Challenge({ lesson, step }) {
  const { task, solved: solution } = step.challenge;
  const { met, when, helped, viewed, hasRun, loading } = useDerived(() => {
    const { challenge, viewed } = lesson.homework.answers(step.id);
    const { helped, runs } = challenge ?? {};
    return {
      met: lesson.met,
      loading: lesson.session.loading,
      viewed,
      when: challenge && inWords(step, challenge),
      helped,
      hasRun: Boolean(runs?.length),
    };
  });
  const earlier = loading
    ? say("panels.loading")
    : say(helped ? "exercise.helped_earlier" : "exercise.solved_earlier", { when });
  const now = helped ? say("exercise.helped") : say("exercise.solved");
  const footer = html.div(
    { className: "options", lang: language() },
    html.strong({ id: "challenge-status" }, met ? now : when ? earlier : say("exercise.unsolved")),
    textButton(say("exercise.show_run"), {
      hidden: met || !hasRun,
      onClick: () => {
        const { runs, epoch } = lesson.answers.challenge ?? {};
        lesson.showRuns({ runs, epoch });
      },
    }),
    h(Confirm, {
      label: say("exercise.show_solution"),
      hidden: !solution,
      question: when || viewed ? "" : say("exercise.no_point"),
      yes: say("exercise.show_anyway"),
      command: () => {
        lesson.note({ viewed: true });
        lesson.showRuns(solution);
      },
    }),
  );
  return h(
    Exercise,
    { lesson, step, kind: "challenge", text: task, solved: met && !helped },
    footer,
  );
}
