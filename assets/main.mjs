/** The only module that Dash loads. It lays out the page for this address, and starts it. */

import { config } from "./config.mjs";
import { askPatiently, ROOT } from "./run/api.mjs";
import { bindAppearance } from "./shell/appearance.mjs";
import { reportCongestion } from "./shell/congestion.mjs";
import { layOut } from "./shell/dash.mjs";
import { bindTouch } from "./shell/touch.mjs";
import "./widgets/index.mjs";

const path = encodeURIComponent(location.pathname.slice(ROOT.length));
const exported = document.documentElement.dataset.page;
const site = exported ? await (await import("./site/site.mjs")).openSite(exported) : null;
await layOut(site ? Promise.resolve(site.layout) : askPatiently(`page?path=${path}`));
bindAppearance();
bindTouch();
reportCongestion();
const waits = site?.waits();
if (waits) site?.start();
await import(`./pages/${"alone" in config ? "assignment" : config.page}.mjs`);
document.documentElement.classList.add("ready");
// Later, or on two cores the engine's start would hold up the first frames.
if (site && !waits && document.querySelector("#chart")) setTimeout(site.start, 500);
