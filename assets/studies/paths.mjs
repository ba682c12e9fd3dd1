/** A polynomial's coefficients against the strength of each penalty: ridge, and lasso. */

import { plot } from "../charts/plotly.mjs";
import { config } from "../config.mjs";
import { theme } from "../draw/theme.mjs";
import { inputsOf } from "../draw/wiring.mjs";
import { askPatiently } from "../run/api.mjs";
import { downloadRows, fileName } from "../shell/download.mjs";
import { textButton } from "../widgets/elements.mjs";
import {
  act,
  h,
  html,
  together,
  useEffect,
  useRef,
  useSession,
  useState,
} from "../widgets/react.mjs";
import { SavePicture } from "../widgets/snapshot.mjs";
import { say } from "../words.mjs";

/** @typedef {{strengths: number[], paths: Record<string, number[][]>}} Found See `components/api/exact.py`. */

/** Under weaker penalties the coefficients may be huge, and are allowed to leave the chart. */
const IN_VIEW = 1e-3;

export function Paths() {
  const [found, setFound] = useState(/** @type {Found | null} */ (null));
  const inputs = useSession(
    ({ run: { data } }) => data && "sizes" in data.shape && inputsOf(data.shape),
  );
  const request = useSession(({ settings }) => JSON.stringify({ settings }));
  useEffect(() => {
    let wanted = true;
    setFound(null);
    if (request) askPatiently("paths", request).then((reply) => wanted && setFound(reply));
    return () => {
      wanted = false;
    };
  }, [request]);
  if (!found || !inputs) return html.p({ role: "status" }, say("paths.waiting"));
  const names = inputs.map(({ name }) => name);
  const rows = Object.entries(found.paths).flatMap(([penalty, paths]) =>
    found.strengths.map((strength, i) => ({
      penalty,
      strength,
      ...Object.fromEntries(names.map((name, k) => [name, paths[k][i]])),
    })),
  );
  return together(
    html.div(
      { className: "dialog-bar" },
      html.p({ role: "status" }, say("paths.key")),
      h(SavePicture, { name: "paths" }),
      textButton(say("batch.csv"), {
        onClick: act((session) => downloadRows(fileName(session, "-paths.csv"), rows)),
      }),
    ),
    html.div(
      { className: "paths" },
      ...["l2", "l1"].map((penalty) => h(Path, { found, penalty, names })),
    ),
  );
}

/** @param {{found: Found, penalty: string, names: string[]}} properties */
function Path({ found: { strengths, paths }, penalty, names }) {
  const element = useRef(/** @type {HTMLDivElement | null} */ (null));
  const look = useSession(({ settings }) => ({ ...theme(), now: settings[penalty] }));
  useEffect(() => {
    if (!look || !element.current) return;
    const { classes, font, muted, line, size, ink, now } = look;
    const data = paths[penalty].map((y, k) => ({
      x: strengths,
      y,
      name: names[k],
      mode: "lines",
      line: { color: classes[k % classes.length], width: 2 * size },
    }));
    const axis = (/** @type {string} */ text) => ({
      title: { text },
      gridcolor: line,
      zerolinecolor: muted,
      fixedrange: true,
      automargin: true,
    });
    const within = paths[penalty].flatMap((path) => path.filter((_, i) => strengths[i] >= IN_VIEW));
    const reach = 1.2 * Math.max(...within.map(Math.abs)) || 1;
    const { label, symbol } = config.settings[penalty];
    const layout = {
      font: { family: font, color: muted, size: 11 * size },
      ...{
        paper_bgcolor: "transparent",
        plot_bgcolor: "transparent",
        margin: { l: 0, r: 10, t: 6, b: 0 },
      },
      xaxis: { ...axis(`${label} ${symbol}`), type: "log", dtick: 1, tickformat: "~f" },
      yaxis: { ...axis(say("paths.coefficient")), range: [-reach, reach] },
      showlegend: names.length <= 14,
      shapes: now
        ? [
            {
              x0: now,
              x1: now,
              yref: "paper",
              y0: 0,
              y1: 1,
              line: { color: ink, dash: "dot", width: 1 },
            },
          ]
        : [],
    };
    plot(element.current, { data, layout });
  }, [JSON.stringify(look)]);
  const title = say(`paths.titles.${penalty}`);
  return html.figure(
    {},
    html.strong({}, title),
    html.div(
      { role: "img", "aria-label": say(`paths.described.${penalty}`) },
      html.div({ className: "graph", id: `paths-${penalty}`, ref: element }),
    ),
  );
}
