/** Wires the playground up. */

import { bindKeyboard } from "../controls/keyboard.mjs";
import { Drawing } from "../data/drawing.mjs";
import { bindOwnData } from "../data/menu.mjs";
import { bindFiles } from "../export/files.mjs";
import { bindPictures } from "../export/pictures.mjs";
import { bindSharing } from "../export/sharing.mjs";
import { Recorder } from "../export/video.mjs";
import { Explainer } from "../lesson/explainer.mjs";
import { Session } from "../run/session.mjs";
import { openAddress } from "../shell/address.mjs";
import { bindPresets, isPreset } from "../shell/presets.mjs";
import { Replay } from "../stage/replay.mjs";
import { Stage } from "../stage/stage.mjs";
import { Sweep } from "../stage/sweep.mjs";
import { Variance } from "../stage/variance.mjs";
import { Welcome } from "../stage/welcome.mjs";
import { animate } from "./live.mjs";

const { hash, search } = location;
const session = new Session();
const plain = await openAddress(session);

const stage = new Stage(session);
bindKeyboard(session);
bindPresets(session, search);
bindOwnData(session);
bindSharing(session);
bindFiles(session);
bindPictures(stage);
const extras = [
  new Recorder(stage),
  new Drawing(stage),
  new Sweep(session),
  new Variance(session),
  new Replay(stage),
  new Explainer(hash),
  ...(plain ? [new Welcome(stage)] : []),
];
animate(stage, extras, () => isPreset(session));
