import { config } from "../config.mjs";

/** How the user has zoomed and panned away from a panel's own framing. */
export class Camera {
  zoom = 1;
  x = 0;
  y = 0;
  /** The 3-D view's bearing and elevation, in degrees. */
  turn = config.display.turn;

  /** Zoom, x and y, as a link or a file holds them. */
  get numbers() {
    return [this.zoom, this.x, this.y].map((value) => Number(value.toFixed(3)));
  }

  set numbers([zoom, x, y]) {
    Object.assign(this, { zoom, x, y });
  }

  reset() {
    Object.assign(this, new Camera());
  }
}
