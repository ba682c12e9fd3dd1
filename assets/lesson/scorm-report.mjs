/** What the teacher sees on the platform: the mark, and each answer. */

import { config } from "../config.mjs";
import { isCut } from "./scorm-record.mjs";
import { choicesOf } from "./solved.mjs";

/** @import { Homework, Task } from "./homework.mjs" */

/** @type {{tasks: Task[], steps: any[]}} */
const { tasks, steps } = /** @type {any} */ (config).lesson;
/** A response holds 255 characters, so a longer one takes several. No pair of surrogates is parted. */
const PART = /.{1,250}(?<![\ud800-\udbff])/g;

/** @param {Homework} homework */
export function markOf(homework) {
  const sum = (/** @type {Task[]} */ some) => some.reduce((total, { points }) => total + points, 0);
  const open = tasks.filter((task) => homework.standing(task)[0] === "open").length;
  const points = sum(tasks.filter((task) => homework.earns(task)));
  return { points, total: sum(tasks), begun: open < tasks.length, finished: !open };
}

/**
 * In parts. Platforms offer them as a spreadsheet, so none may look like a formula.
 * @param {Homework} homework
 * @param {Task} task
 */
function response(homework, task) {
  const { predict, write, challenge } = homework.answers(task.id);
  const step = steps[task.number - 1];
  const solved = challenge && [
    challenge.helped ? "solved with the solution" : "solved",
    `${step.graph ? "update" : "epoch"} ${challenge.epoch}`,
    ...choicesOf(step, challenge).map((choice) => choice.join("=")),
  ];
  const text = { predict, write, challenge: solved?.join(", ") }[task.kind];
  const parts = text?.trim().replace(/\s+/g, " ").match(PART) ?? [];
  return parts.map((part) => (/^ ?[=+\-@]/.test(part) ? `'${part}` : part));
}

/**
 * Each task has its place among the interactions, the same for every student. Further parts come
 * after those, and keep their places.
 * @param {Homework} homework
 * @param {number[]} earlier each one's task so far
 */
export function withNewSlots(homework, earlier) {
  const slots = [...tasks.keys(), ...earlier.slice(tasks.length)];
  const lacking = tasks.flatMap((task, index) =>
    response(homework, task)
      .map(() => index)
      .slice(slots.filter((each) => each === index).length),
  );
  return [...slots, ...lacking];
}

/**
 * The elements of `cmi.interactions`.
 * @param {Homework} homework
 * @param {number[]} slots
 * @param {boolean} blank values that differ from the true ones
 */
export function interactions(homework, slots, blank) {
  const entries = slots.flatMap((index, slot) => {
    const task = tasks[index];
    if (!task) return []; // the lesson has become shorter
    const part = slots.slice(0, slot).filter((each) => each === index).length;
    const verdict = homework.earns(task) ? "correct" : "wrong";
    const unjudged = task.kind === "write" || homework.standing(task)[0] === "open";
    const values = {
      id: `page-${task.number}-${task.kind}${part ? `-${part + 1}` : ""}${blank ? "-" : ""}`,
      type: blank ? "performance" : "fill-in",
      weighting: part || blank ? 0 : Math.min(task.points, 100).toFixed(2),
      result: blank || unjudged ? "neutral" : verdict,
      // The browser in which it was written has sent it whole.
      ...(!(task.kind === "write" && isCut(homework.answers(task.id).write)) && {
        student_response: blank ? "" : (response(homework, task)[part] ?? ""),
      }),
    };
    return Object.entries(values).map(([name, value]) => [`interactions.${slot}.${name}`, value]);
  });
  return Object.fromEntries(entries);
}
