/** Wires a lesson up: its steps beside the live panels. */

import { Lesson } from "../lesson/lesson.mjs";
import { Session } from "../run/session.mjs";
import { bindKeyboard } from "../ui/keyboard.mjs";
import { animate } from "../ui/live.mjs";
import { Stage } from "../ui/stage.mjs";

const session = new Session();
const lesson = new Lesson(session);
bindKeyboard(session, (steps) => lesson.turn(steps));
animate(new Stage(session), [lesson]);
