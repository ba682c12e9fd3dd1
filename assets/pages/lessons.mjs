/** The list of lessons, with how far the reader has come in each. */

import { Homework } from "../lesson/homework.mjs";
import { pageAddress } from "../run/api.mjs";
import { SAME_FRAME } from "../shell/appearance.mjs";
import { html, React, register, useDerived } from "../widgets/react.mjs";
import { say } from "../words.mjs";

/** @param {{address: string, tasks: import("../lesson/homework.mjs").Task[], children: import("react").ReactNode}} properties */
function LessonCard({ address, tasks, children }) {
  const homework = React.useMemo(() => new Homework(address), [address]);
  const { done, helped } = useDerived(() => ({
    done: tasks.filter((task) => homework.standing(task)[1]).length,
    helped: tasks.filter(
      ({ id, kind }) => kind === "challenge" && homework.answers(id).challenge?.helped,
    ).length,
  }));
  const words = `${done === tasks.length ? "✓ " : ""}${say("course.done", { done, total: tasks.length })}`;
  const progress = html.small(
    { className: "done", hidden: !done && !helped },
    html.progress({ max: tasks.length || 1, value: done, "aria-hidden": true }),
    helped ? say("course.helped", { progress: words, helped }) : words,
  );
  return html.a({ href: pageAddress(address) + SAME_FRAME }, children, progress);
}

register({ LessonCard });
