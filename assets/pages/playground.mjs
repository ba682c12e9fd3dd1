/** Wires the playground up. */

import { Drawing } from "../data/drawing.mjs";
import { bindOwnData } from "../data/menu.mjs";
import { bindFiles } from "../keep/files.mjs";
import { bindPictures } from "../keep/pictures.mjs";
import { bindSharing } from "../keep/sharing.mjs";
import { Recorder } from "../keep/video.mjs";
import { Session } from "../run/session.mjs";
import { bindPresets, followInAddressBar, openLink } from "../ui/address.mjs";
import { bindKeyboard } from "../ui/keyboard.mjs";
import { animate } from "../ui/live.mjs";
import { Replay } from "../ui/replay.mjs";
import { Stage } from "../ui/stage.mjs";
import { Sweep } from "../ui/sweep.mjs";

const session = new Session();
followInAddressBar(session);
await openLink(session, location.search);

const stage = new Stage(session);
bindKeyboard(session);
bindPresets(session);
bindOwnData(session);
bindSharing(session);
bindFiles(session);
bindPictures(stage);
animate(stage, [new Recorder(stage), new Drawing(stage), new Sweep(session), new Replay(stage)]);
