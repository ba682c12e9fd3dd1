/** Wires the playground up. */

import { Welcome } from "../advice/welcome.mjs";
import { DrawBar } from "../data/draw-bar.mjs";
import { Drawing } from "../data/drawing.mjs";
import { OwnSets } from "../data/own-sets.mjs";
import { bindFiles } from "../export/files.mjs";
import { bindPictures } from "../export/pictures.mjs";
import { bindSharing } from "../export/sharing.mjs";
import { Recorder } from "../export/video.mjs";
import { Gallery } from "../gallery/gallery.mjs";
import { bindScrolling, Idea } from "../lesson/explainer.mjs";
import { remember } from "../run/own.mjs";
import { Session } from "../run/session.mjs";
import { openAddress } from "../shell/address.mjs";
import { bindKeyboard } from "../shell/keyboard.mjs";
import { bindPresets, isPreset } from "../shell/presets.mjs";
import { Stage } from "../stage/stage.mjs";
import { Experiments } from "../studies/experiments.mjs";
import { register } from "../widgets/react.mjs";
import { animate } from "./live.mjs";

const { hash } = location;
const session = new Session();
const plain = await openAddress(session);

const stage = new Stage(session);
bindKeyboard(session);
bindPresets(session);
session.addEventListener("replace", () => remember(session.settings.own));
remember(session.settings.own);
bindSharing(session);
bindFiles(session);
bindPictures(stage);
const drawing = new Drawing(stage);
register({ DrawBar }, { drawing });
register({ Experiments, Gallery, Idea, OwnSets });
bindScrolling(hash);
const extras = [new Recorder(stage), drawing, ...(plain ? [new Welcome(stage)] : [])];
animate(stage, extras, () => isPreset(session));
