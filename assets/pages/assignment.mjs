/** Wires up a lesson that a course platform hosts. It has one address, and no other page. */

import { Graph } from "../lesson/graph.mjs";
import { Lesson, steps } from "../lesson/lesson.mjs";
import { Assignment } from "../lesson/scorm.mjs";
import { MyAnswers, PlatformNotice } from "../lesson/scorm-widgets.mjs";
import { StepButtons, StepList, StepText, Withheld } from "../lesson/step.mjs";
import { Session } from "../run/session.mjs";
import { bindKeyboard } from "../shell/keyboard.mjs";
import { Stage } from "../stage/stage.mjs";
import { openDialog } from "../widgets/dialog.mjs";
import { register } from "../widgets/react.mjs";
import { animate } from "./live.mjs";

document.documentElement.classList.add("embedded", "assignment", "loaded");
const assignment = await new Assignment().open();
const session = new Session();
const lesson = new Lesson(session, assignment.homework, {
  current: () => assignment.index,
  arrive: (index) => assignment.arrive(index),
  leave: () => openDialog("hand-in"),
});
const widgets = { StepList, StepText, StepButtons, Withheld, PlatformNotice, MyAnswers };
register({ ...widgets, Graph }, { lesson, assignment });
bindKeyboard(session, (steps) => lesson.turn(steps));
animate(new Stage(session), [lesson], (index, name) => lesson.means(index, name));

// `components/export/scorm.py` has made the links to the lesson's own pages into these.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="#page-"]');
  if (!link) return;
  event.preventDefault();
  const number = Number(link.getAttribute("href")?.slice("#page-".length));
  lesson.turn(Math.min(number, steps.length) - 1 - lesson.index);
});
