/** The only module that Dash loads. It lays out the page for this address, and starts it. */

import { config } from "./config.mjs";
import { askPatiently, ROOT } from "./run/api.mjs";
import { rewriteAddress, wishes } from "./run/language.mjs";
import { bindAppearance } from "./shell/appearance.mjs";
import { reportCongestion } from "./shell/congestion.mjs";
import { layOut } from "./shell/dash.mjs";
import { bindTouch } from "./shell/touch.mjs";
import "./widgets/index.mjs";
import { LanguageMenu } from "./widgets/language.mjs";
import { register } from "./widgets/react.mjs";
import { language, say } from "./words.mjs";

const path = location.pathname.slice(ROOT.length);
const exported = document.documentElement.dataset.page;
const wanted = wishes();
const site = exported ? await (await import("./site/site.mjs")).openSite(exported, wanted) : null;
const query = new URLSearchParams({ path, lang: wanted.join() });
register({ LanguageMenu });
await layOut(site ? Promise.resolve(site.layout) : askPatiently(`page?${query}`));
document.documentElement.lang = language();
document.title = say("header.title");
if (config.page === "playground") rewriteAddress(); // the rest of it describes the run
bindAppearance();
bindTouch();
reportCongestion();
const waits = site?.waits();
if (waits) site?.start();
await import(`./pages/${"alone" in config ? "assignment" : config.page}.mjs`);
document.documentElement.classList.add("ready");
// Later, or on two cores the engine's start would hold up the first frames.
if (site && !waits && document.querySelector("#chart")) setTimeout(site.start, 500);
