/** The list of lessons, with how far the reader has come in each. */

import { config } from "../config.mjs";
import { Homework } from "../lesson/homework.mjs";
import { SAME_FRAME } from "../shell/appearance.mjs";
import { findAll, make } from "../shell/dom.mjs";

/** @type {[string, import("../lesson/homework.mjs").Task[]][]} */
const lessons = /** @type {any} */ (config).tasks;

for (const [i, link] of /** @type {HTMLAnchorElement[]} */ (findAll(".contents a")).entries()) {
  link.search = SAME_FRAME;
  const [address, tasks] = lessons[i];
  const [homework, place] = [new Homework(address), make("small", { className: "done" })];
  link.append(place);
  const show = () => {
    const standings = tasks.map((task) => homework.standing(task));
    const done = standings.filter(([, own]) => own).length;
    const helped = tasks.filter(
      ({ id, kind }) => kind === "challenge" && homework.answers(id).challenge?.helped,
    ).length;
    const words = `${done === tasks.length ? "✓ " : ""}${done} of ${tasks.length} exercises done`;
    place.hidden = !done && !helped;
    place.replaceChildren(
      make("progress", { max: tasks.length || 1, value: done, ariaHidden: "true" }),
      helped ? `${words}, ${helped} more with the solution` : words,
    );
  };
  show();
  for (const type of ["pageshow", "storage"]) addEventListener(type, show);
}
