/** Tells the student what the course platform has, and what it lacks. */

import { config } from "../config.mjs";
import { plain } from "../shell/format.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { textButton } from "../widgets/elements.mjs";
import { h, html, together, useDerived } from "../widgets/react.mjs";
import { listed, say, sentences } from "../words.mjs";
import { Signature, Tasks } from "./hand-in.mjs";

/** @typedef {{lesson: import("./lesson.mjs").Lesson, assignment: import("./scorm.mjs").Assignment}} Properties */

/** @param {Properties["assignment"]} assignment */
function troubleOf({ state, partial, review }) {
  if (!["saving", "saved"].includes(state)) return say(`scorm.trouble.${state}`);
  const pages = listed(partial.map(String));
  return sentences(
    review && say("scorm.trouble.review"),
    partial.length > 0 && say("scorm.trouble.partial", { count: partial.length, pages }),
  );
}

/**
 * Beside the lesson's text. It is empty while all is well.
 * @param {Properties} properties
 */
export function PlatformNotice({ assignment }) {
  const { trouble, canRestore, refused } = useDerived(() => ({
    trouble: troubleOf(assignment),
    canRestore: assignment.canRestore,
    refused: assignment.state === "refused",
  }));
  const answerable = /** @type {any} */ (config).lesson.tasks.length > 0;
  return html.div(
    { id: "platform", role: "status" },
    trouble &&
      html.p(
        {},
        trouble,
        refused && textButton(say("site.try_again"), { onClick: () => assignment.send() }),
        answerable && textButton(say("scorm.details"), { onClick: () => openDialog("hand-in") }),
      ),
    canRestore &&
      html.p(
        {},
        say("scorm.new_attempt"),
        textButton(say("scorm.restore"), { onClick: () => assignment.restore() }),
      ),
  );
}

/**
 * In place of Hand in. The platform decides when there is a new attempt, so nothing is cleared here.
 * @param {Properties} properties
 */
export function MyAnswers({ lesson, assignment }) {
  const { trouble, state, mark, unkept } = useDerived(() => ({
    trouble: troubleOf(assignment),
    state: assignment.state,
    mark: assignment.mark,
    unkept: lesson.homework.unkept,
  }));
  const lasts = !unkept && state !== "closed" && state !== "damaged";
  const standing = trouble
    ? sentences(trouble, say(lasts ? "scorm.copy_kept" : "scorm.no_copy"))
    : say(state === "saved" ? "scorm.saved" : "scorm.saving");
  const marks = { points: plain(mark.points), count: Number(plain(mark.total)) };
  return together(
    html.p({ id: "platform-status", className: trouble ? "flaw" : "", role: "status" }, standing),
    mark.total > 0 && html.p({ id: "course-mark" }, html.strong({}, say("scorm.mark", marks))),
    h(Tasks, { lesson }),
    trouble && h(Signature, { homework: lesson.homework }),
  );
}
