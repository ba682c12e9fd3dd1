/** An address that leads nowhere. */

import { say } from "../words.mjs";

document.title = `${say("missing.title")} · ${document.title}`;
