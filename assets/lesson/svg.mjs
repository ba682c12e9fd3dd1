/** Line drawings that the stylesheet colours. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * @param {string} viewBox stretched to fill the element
 * @param {Record<string, string>} paths by class name
 */
export function drawing(viewBox, paths) {
  const svg = document.createElementNS(SVG, "svg");
  svg.ariaHidden = "true";
  svg.setAttribute("viewBox", viewBox);
  svg.setAttribute("preserveAspectRatio", "none");
  for (const [name, outline] of Object.entries(paths)) {
    const path = svg.appendChild(document.createElementNS(SVG, "path"));
    path.classList.add(name);
    path.setAttribute("d", outline);
  }
  return svg;
}
