import re

from playwright.sync_api import expect

from scripts.harness import wait_for_epoch
from tests.browser.actions import (
    button,
    choose,
    epoch_chart,
    expect_epoch,
    expect_frame,
    expect_notice,
    number,
    slide,
    type_into,
)
from tests.helpers import page_run


def test_it_starts_by_itself_and_learns_the_moons(visit, server):
    page = visit("speed=500", epoch=1000)
    expect_frame(page, page_run(1000))
    assert number(page, "test-accuracy") >= 97
    assert re.fullmatch(r"0\.0*[1-9]\d{3}", page.get_by_test_id("train-loss").inner_text())
    expect(button(page, "Play")).to_be_visible()
    assert [points[-1][0] for points in epoch_chart(page)[0].values()] == [1000, 1000]
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert all(address.startswith(server.url) for address in loaded)


def test_pause_step_and_restart(visit):
    page = visit(epoch=20, pictures=False)
    button(page, "Pause").click()
    epoch = int(number(page, "epoch"))
    for _ in range(3):
        button(page, "Step").click()
    expect_frame(page, page_run(epoch + 3))
    page.keyboard.press("ArrowLeft")
    expect_frame(page, page_run(epoch + 2))
    button(page, "Restart").click()
    expect_frame(page, page_run(0))
    page.keyboard.press("Space")
    wait_for_epoch(page, 10)


def test_a_new_seed_is_in_the_link_and_gives_another_run(visit):
    page = visit("epoch=0", pictures=False)
    choose(page, "Settings", "New seed", "Settings")
    expect(page).to_have_url(re.compile(r"seed=[1-9]"))
    button(page, "Step").click()
    expect_frame(page, page_run(1, seed=int(re.search(r"seed=(\d+)", page.url)[1])))


def test_a_mid_run_change_carries_on_is_marked_and_is_in_the_link(visit):
    page = visit("epoch=40&stop=100", epoch=40, pictures=False)
    slide(page, "Penalty", "End")
    expect_frame(page, page_run(40))
    button(page, "Play").click()
    expect_epoch(page, 100)
    assert number(page, "train-loss") > 2 * page_run(100)["train_loss"]
    assert epoch_chart(page)[1] == [(40, "λ = 1")]
    again = visit(url=page.url, epoch=100, pictures=False)
    assert number(again, "train-loss") == number(page, "train-loss")


def test_a_new_shape_starts_again_and_leaves_other_tabs_alone(visit):
    page, other = (
        visit("stop=60", epoch=60, pictures=False),
        visit("stop=150&dataset=xor", pictures=False),
    )
    slide(page, "Steps", "Home")
    choose(page, "sin")
    expect(page).to_have_url(re.compile("dataset=sin.*steps=1&"))
    expect(button(page, "Play")).to_be_visible()
    expect_frame(page, page_run(60, dataset="sin", steps=1))
    expect_frame(other, page_run(150, dataset="xor"))


def test_at_the_last_epoch_play_or_a_change_trains_more(visit):
    page = visit("stop=10&speed=2000", epoch=10, pictures=False)
    button(page, "Play").click()
    expect_epoch(page, 1010)
    slide(page, "Learning rate", "ArrowLeft")
    expect_epoch(page, 2010)


def test_a_paused_finished_or_hidden_tab_asks_for_nothing(visit):
    pages = [
        visit("epoch=5", epoch=5, pictures=False),
        visit("stop=5", epoch=5, pictures=False),
        visit(pictures=False),
    ]
    pages[2].evaluate("Object.defineProperty(document, 'hidden', {value: true})")
    requests = []
    for page in pages:
        page.on("request", lambda request: "/api/" in request.url and requests.append(request))
    pages[0].wait_for_timeout(2500)
    assert requests == []


def test_divergence_stops_at_the_last_good_frame(visit):
    page = visit("lr=10&gaussians=128&steps=1")
    expect_notice(page, "The cause is η = 10")
    expect_frame(page, page_run(1000, lr=10, gaussians=128, steps=1))
    assert not re.search("NaN|Infinity", page.inner_text("body"))
    slide(page, "Learning rate", "Home")
    wait_for_epoch(page, 40)


def test_bad_values_are_named_as_text(visit):
    page = visit("gaussians=<img src=x>&epoch=2", epoch=2, pictures=False)
    expect_notice(page, "gaussians=<img src=x>")
    expect_frame(page, page_run(2))
    type_into(page, "Points", 99999)
    expect_notice(page, "Points must be a whole number from 10 to 2000")
    page = visit("steps=16&integrator=rk4&gaussians=1&epoch=0", 0)
    type_into(page, "Batch size", 1)
    expect_notice(page, "batch size is now 2.")
