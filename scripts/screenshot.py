"""Makes the README's picture: ``make picture``."""

from .harness import ROOT, Server, chromium, wait_for_epoch


def main() -> None:
    with Server() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, device_scale_factor=1.5)
        page.goto(f"{server.url}/?epoch=700")
        wait_for_epoch(page, 700)
        page.wait_for_selector("#loss-chart .scatterlayer .trace")
        page.wait_for_timeout(1500)  # the framing eases, then the pictures are refined
        page.screenshot(path=ROOT / "docs" / "playground.png")


if __name__ == "__main__":
    main()
