"""Makes the README's pictures, in which the flow runs: ``make picture``."""

import io

from PIL import Image
from playwright.sync_api import Page

from .harness import ROOT, Server, chromium, wait_for_epoch

PICTURES = {"playground": ("", 700, 25), "generation": ("task=generate&dataset=spiral", 1500, 10)}
"""Each one's link and epoch, and the frames of its flow."""
MILLISECONDS = {"start": 700, "flow": 2200, "end": 2500}


def _film(page: Page, name: str, steps: int) -> None:
    page.wait_for_selector("#chart .trace", state="attached")
    frames = []
    for step in (steps, *range(steps)):  # a viewer that shows no motion gets the landing
        page.locator("#flow-time-input").fill(f"{step / steps:g}")
        page.locator("#flow-time-input").blur()
        page.wait_for_timeout(450)  # the picture is refined once it rests
        frames.append(Image.open(io.BytesIO(page.screenshot())))
    times = [
        MILLISECONDS["end"],
        MILLISECONDS["start"],
        *[MILLISECONDS["flow"] // steps] * (steps - 1),
    ]
    path = ROOT / "docs" / f"{name}.webp"
    frames[0].save(path, append_images=frames[1:], duration=times, quality=80, minimize_size=True)


def main() -> None:
    with Server() as server, chromium() as browser:
        for name, (link, epoch, steps) in PICTURES.items():
            page = browser.new_page(
                viewport={"width": 1280, "height": 720}, reduced_motion="reduce"
            )
            page.goto(f"{server.url}/?{link}&epoch={epoch}")
            wait_for_epoch(page, epoch)
            _film(page, name, steps)


if __name__ == "__main__":
    main()
