/** Wires a lesson up: its steps beside the live panels. */

import { bindKeyboard } from "../controls/keyboard.mjs";
import { Lesson } from "../lesson/lesson.mjs";
import { Session } from "../run/session.mjs";
import { Replay } from "../stage/replay.mjs";
import { Stage } from "../stage/stage.mjs";
import { animate } from "./live.mjs";

const session = new Session();
const lesson = new Lesson(session);
bindKeyboard(session, (steps) => lesson.turn(steps));
const stage = new Stage(session);
animate(stage, [lesson, new Replay(stage)], (index, name) => lesson.means(index, name));
