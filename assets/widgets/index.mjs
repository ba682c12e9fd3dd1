/** The widgets that the playground and the lessons share. Some hold the canvases, so they come first. */

import * as chart from "./chart.mjs";
import * as clocks from "./clocks.mjs";
import * as compare from "./compare.mjs";
import { Dialog, Opener } from "./dialog.mjs";
import * as further from "./further.mjs";
import * as menu from "./menu.mjs";
import * as notices from "./notices.mjs";
import * as panels from "./panels.mjs";
import * as progress from "./progress.mjs";
import { register } from "./react.mjs";
import * as settings from "./settings.mjs";
import { LandscapeStatus, ThirdView } from "./third-panel.mjs";

for (const each of [chart, clocks, compare, further, menu, notices, panels, progress, settings])
  register(each);
register({ Dialog, LandscapeStatus, Opener, ThirdView });
