/** Wires a lesson up: its steps beside the live panels. */

import { Graph } from "../lesson/graph.mjs";
import { HandIn, StorageNotice } from "../lesson/hand-in.mjs";
import { Lesson } from "../lesson/lesson.mjs";
import { StepButtons, StepList, StepText, Withheld } from "../lesson/step.mjs";
import { Session } from "../run/session.mjs";
import { bindKeyboard } from "../shell/keyboard.mjs";
import { Stage } from "../stage/stage.mjs";
import { register } from "../widgets/react.mjs";
import { animate } from "./live.mjs";

const session = new Session();
const lesson = new Lesson(session);
register({ Graph, StepList, StepText, StepButtons, HandIn, StorageNotice, Withheld }, { lesson });
bindKeyboard(session, (steps) => lesson.turn(steps));
const stage = new Stage(session);
animate(stage, [lesson], (index, name) => lesson.means(index, name));
