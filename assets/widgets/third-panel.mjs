/** The controls of the third panel's other views: a generator's density, and the landscape. */

import { page } from "../run/page.mjs";
import { find } from "../shell/dom.mjs";
import { say } from "../words.mjs";
import { iconButton, textButton } from "./elements.mjs";
import { act, html, useSession } from "./react.mjs";

/** Switches the third panel to a generator's density, or back from the landscape. */
export function ThirdView() {
  const { samples, density, landscape } =
    useSession(({ run, display, showsLandscape }) => ({
      samples: run.samples,
      density: display.density,
      landscape: showsLandscape,
    })) ?? {};
  if (landscape)
    return (
      !page.step &&
      iconButton("close", say("landscape.close"), {
        onClick: act((session) => toggleLandscape(session)),
      })
    );
  return (
    samples &&
    textButton(say("generation.density"), {
      title: say("generation.density_hint"),
      "aria-pressed": density,
      onClick: act(({ display }) => Object.assign(display, { density: !density })),
    })
  );
}

/** @param {Session} session */
export function toggleLandscape({ display }) {
  display.landscape = !display.landscape;
  display.cameras[1].reset();
  page.chosenPanel = "transformed-space";
  if (display.landscape)
    requestAnimationFrame(() => find("#transformed-space").scrollIntoView({ block: "nearest" }));
}

export function LandscapeStatus() {
  const status = useSession(({ showsLandscape }) => showsLandscape && page.landscape?.status);
  if (!status) return null;
  const { text, working, cancelled } = status;
  return html.div(
    { id: "landscape-status" },
    html.span({ role: "status" }, text),
    working
      ? textButton(say(cancelled ? "batch.continue" : "batch.cancel"), {
          onClick: () => page.landscape?.toggle(),
        })
      : textButton(say("landscape.csv"), {
          title: say("landscape.csv_hint"),
          onClick: () => page.landscape?.save(),
        }),
  );
}
