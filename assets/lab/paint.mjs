/** Gives a figure from the server the page's colours and type. The report embeds this file too. */

/**
 * @typedef {object} Figure See `components/lab/exhibits.py`.
 * @property {object[]} data
 * @property {object} layout
 * @property {number} rows of panels
 * @property {number} [rowHeight] in rem
 * @property {string} description
 * @property {string} findings
 */

const ROW_HEIGHT = 16;

/**
 * The height that suits a figure, as a CSS length.
 * @param {Figure} figure
 */
export function heightOf({ rows, rowHeight = ROW_HEIGHT }) {
  return `${rows * rowHeight}rem`;
}

/**
 * @param {Figure} figure
 * @returns {{data: object[], layout: object}} with every var(--name) looked up
 */
export function paint({ data, layout }) {
  const sample = document.body.appendChild(document.createElement("span"));
  const style = getComputedStyle(sample);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const themed = {
    font: { family: style.fontFamily, color: "var(--muted)", size: 0.82 * rem },
    hoverlabel: {
      bgcolor: "var(--surface)",
      bordercolor: "var(--line)",
      font: { color: "var(--ink)" },
    },
    paper_bgcolor: "var(--surface)",
    plot_bgcolor: "var(--surface)",
    margin: { l: 0.3 * rem, r: rem, t: 1.7 * rem, b: 0.5 * rem },
    ...layout,
  };
  /** @type {Record<string, string>} */
  const colors = {};
  const text = JSON.stringify({ data, layout: themed }).replace(/var\(--[\w-]+\)/g, (name) => {
    if (!colors[name]) {
      sample.style.color = name;
      colors[name] = style.color;
    }
    return colors[name];
  });
  sample.remove();
  return JSON.parse(text);
}
