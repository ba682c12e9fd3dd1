"""Makes the README's picture, in which the flow runs: ``make picture``."""

import io

from PIL import Image

from .harness import ROOT, Server, chromium, wait_for_epoch

STEPS = 25
MILLISECONDS = {"start": 700, "step": 90, "end": 2500}


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(f"{server.url}/?epoch=700")
        wait_for_epoch(page, 700)
        page.wait_for_selector("#chart .trace", state="attached")
        frames = []
        for step in (STEPS, *range(STEPS)):  # a viewer that shows no motion gets the landing
            page.locator("#flow-time-input").fill(f"{step / STEPS:g}")
            page.locator("#flow-time-input").blur()
            page.wait_for_timeout(450)  # the picture is refined once it rests
            frames.append(Image.open(io.BytesIO(page.screenshot())))
    times = [MILLISECONDS["end"], MILLISECONDS["start"], *[MILLISECONDS["step"]] * (STEPS - 1)]
    path = ROOT / "docs" / "playground.webp"
    frames[0].save(path, append_images=frames[1:], duration=times, quality=88, minimize_size=True)


if __name__ == "__main__":
    main()
