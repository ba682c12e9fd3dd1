/** The only module that Dash loads. It starts the page that was laid out. */

import { config } from "./config.mjs";
import { bindAppearance } from "./ui/appearance.mjs";

bindAppearance();
await import(`./pages/${config.page}.mjs`);
document.documentElement.classList.add("ready");
