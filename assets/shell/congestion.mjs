/** Says so while the server is turning requests away. */

import { server } from "../run/api.mjs";
import { say } from "../words.mjs";
import { notify } from "./notices.mjs";

const QUIET_MS = 4000;

export function reportCongestion() {
  let timer = 0;
  server.addEventListener("busy", () => {
    notify("busy", say("server.busy"), {
      tone: "floating",
    });
    clearTimeout(timer);
    timer = setTimeout(() => notify("busy", ""), QUIET_MS);
  });
}
