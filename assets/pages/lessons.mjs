/** The list of lessons. */

import { SAME_FRAME } from "../shell/appearance.mjs";
import { findAll } from "../shell/dom.mjs";

for (const link of /** @type {HTMLAnchorElement[]} */ (findAll(".contents a")))
  link.search = SAME_FRAME;
