/** The only module that Dash loads. It starts the page that was laid out. */

import { config } from "./config.mjs";
import { loadPlotly } from "./plotly-loader.mjs";
import { bindAppearance } from "./ui/appearance.mjs";
import { reportCongestion } from "./ui/congestion.mjs";

bindAppearance();
reportCongestion();
await import(`./pages/${config.page}.mjs`);
document.documentElement.classList.add("ready");
if (document.querySelector("#chart, #lab-figure")) loadPlotly();
