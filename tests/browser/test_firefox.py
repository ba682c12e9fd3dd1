"""The main flows in Firefox. Playwright drives only its own build of that, so this is Selenium."""

import csv
import json
import os
import shutil
import struct

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.actions import lacking
from tests.helpers import page_run

# Beyond what geckodriver turns off: nothing in the background, and no host names looked up.
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.remote.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}


class Tab:
    """The few things that the tests do. Whatever looks for something waits for it."""

    def __init__(self, driver, origin, downloads):
        self.driver, self.origin, self.downloads = driver, origin, downloads

    def until(self, condition, message=""):
        wait = WebDriverWait(self.driver, 90, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition(), message)

    def open(self, path):
        self.driver.get(f"{self.origin}/{path}")
        self.find(".ready")

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def click(self, *names):
        for name in names:
            path = (
                f'//button[.="{name}" or substring-before(concat(@aria-label, ":"), ":")="{name}"]'
            )
            path += "[not(@disabled)]"
            self.until(lambda path=path: self._shown(path), name).click()

    def _shown(self, path):
        return next(
            (e for e in self.driver.find_elements(By.XPATH, path) if e.is_displayed()), None
        )

    def expect_text(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{selector}: {text}")

    def expect_frame(self, frame, suffix=""):
        self.until(lambda: self.find("#epoch").text == str(frame["epoch"]), "the epoch")
        shown = self.find(f"[data-testid=train-loss{suffix}]")
        loss = pytest.approx(frame["train_loss"], rel=6e-4)
        self.until(lambda: float(shown.text.strip("…") or "nan") == loss, "the loss")

    def downloaded(self, pattern):
        def finished():
            files = [path for path in self.downloads.glob(pattern) if path.stat().st_size]
            return not any(self.downloads.glob("*.part")) and files

        return self.until(finished, pattern)[0]


def start_firefox(downloads):
    names = [os.environ.get("FIREFOX", ""), "firefox-esr", "firefox"]
    binary, driver = next(filter(None, map(shutil.which, names)), None), shutil.which("geckodriver")
    if not (binary and driver):
        lacking("Firefox and geckodriver must both be on the PATH. conda-forge has geckodriver.")
    options = FirefoxOptions()
    options.binary_location = binary
    options.add_argument("-headless")
    options.enable_bidi = True
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    saving |= {"browser.download.alwaysOpenPanel": False, "ui.prefersReducedMotion": 1}
    for name, value in (QUIET | saving).items():
        options.set_preference(name, value)
    # Given both paths, Selenium looks for nothing to download.
    env = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or it ignores services.settings
    return Firefox(options, FirefoxService(driver, env=env))


def test_the_main_flows(server, tmp_path):
    """One test, so that however the tests are shared out, Firefox starts once."""
    with start_firefox(tmp_path) as driver:
        errors = []
        driver.script.add_javascript_error_handler(lambda entry: errors.append(entry))
        driver.set_window_size(1280, 820)
        tab = Tab(driver, server.url, tmp_path)
        for flow in (train, compare_and_keep, draw, upload, take_a_lesson, use_the_lab):
            flow(tab)
            assert errors == [], flow.__name__


def train(tab):
    tab.open("?stop=60&speed=200&epoch=30")
    tab.expect_frame(page_run(30))
    tab.click("Play")
    tab.expect_frame(page_run(60))
    tab.find(".scrubber").send_keys(Keys.HOME)
    tab.expect_frame(page_run(0))
    tab.find("#l2-input").send_keys(Keys.END)
    tab.click("Step")
    tab.expect_frame(page_run(1, l2=1))
    ActionChains(tab.driver).send_keys(Keys.SPACE).perform()  # plays, and does not step again
    tab.expect_frame(page_run(60, l2=1))
    tab.find("#chart .trace")


def compare_and_keep(tab):
    tab.click("Experiments", "Compare")
    tab.expect_frame(page_run(60), "-b")
    tab.click("File", "All panels")
    image = tab.downloaded("*.png").read_bytes()
    assert struct.unpack(">I", image[16:20])[0] >= 5400
    assert len(image) > 100_000

    tab.click("File", "Save run")
    file = tab.downloaded("*.json")
    assert len(json.loads(file.read_text())["runs"]) == 2
    tab.click("Experiments", "Compare", "Data", "xor")
    tab.expect_frame(page_run(60, dataset="xor", l2=1))
    tab.find("#open-file").send_keys(str(file))
    tab.expect_frame(page_run(60, l2=1))
    tab.expect_frame(page_run(60), "-b")

    tab.click("File", "Record the flow")
    assert tab.downloaded("*.webm").stat().st_size > 30_000  # it is saved only if it is whole


def draw(tab):
    tab.open("?samples=40&stop=5&epoch=0")
    tab.click("Data", "Draw points", "Clear")
    for label, down in ((0, -60), (1, 60)):
        tab.click(f"class {label}")
        stroke = ActionChains(tab.driver, 20).move_to_element_with_offset(
            tab.find("#easel"), -80, down
        )
        stroke.click_and_hold().move_by_offset(160, 0).release().perform()
        tab.driver.refresh()  # the tools stay out, and an unfinished drawing too
    tab.expect_text(".datasets .value", "drawn")
    tab.expect_text("#draw-status", "points")
    tab.expect_text("#class-legend", "class 1")
    tab.click("Done")


def upload(tab):
    table = tab.downloads / "fruit.txt"
    rows = [f"{i + 40 * (i % 2)},{i % 7},{'pear' if i % 2 else 'apple'}\n" for i in range(40)]
    table.write_text("".join(["mass,width,sort\n", *rows]))
    tab.click("Data", "Upload a table…")
    tab.find("#table-file").send_keys(str(table))
    tab.expect_text("#table-report", "40 rows")
    table.write_text("saved again")
    tab.find("#table-plot").send_keys("P")
    tab.click("Use this data")
    tab.expect_text("#class-legend", "pear")
    tab.expect_text("#notices", "trains on 32 rows")
    tab.open("lessons")
    tab.driver.back()
    tab.expect_text("#class-legend", "pear")


def take_a_lesson(tab):
    tab.open("lessons/build-a-field/2")
    tab.click("Next")
    tab.expect_text("#challenge-status", "Not solved yet")
    tab.click("Show a solution", "Show it")
    tab.expect_text("#challenge-status", "Solved with the solution")
    tab.click("Hand in", "Clear my answers", "Remove them", "Undo")
    tab.find("#signature input").send_keys("A student", Keys.ENTER)
    steps = json.loads(tab.downloaded("*A-student.json").read_text())["steps"].values()
    assert [step["challenge"]["helped"] for step in steps if step.get("challenge")] == [True]


def use_the_lab(tab):
    tab.open("lab?experiment=grid")
    tab.click("Run", "Download CSV")
    tab.find("#lab-chart .heatmaplayer image")
    first = next(csv.DictReader(tab.downloaded("*.csv").read_text("utf-8").splitlines()))
    assert 0 < float(first["accuracy"]) <= 1
