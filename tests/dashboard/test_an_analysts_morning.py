"""The whole product in a browser, on the sample."""

import re

import pytest
from playwright.sync_api import expect

from apps.briefs.models import Brief
from apps.stories.models import Membership, Story


@pytest.fixture
def press(page):
    """Presses keys, named with spaces between them."""

    def press_keys(keys):
        for key in keys.split():
            page.keyboard.press(key)

    return press_keys


@pytest.fixture
def go(page, press):
    def go_by(keys):
        with page.expect_navigation():
            press(keys)

    return go_by


@pytest.fixture
def act(page, press):
    """Presses keys for an action, and waits for its toast and for the page to be renewed."""

    def act_by(keys, answer):
        page.locator("main > [data-live]").evaluate("part => part.dataset.old = true")
        press(keys)
        expect(page.locator(".toast").first).to_contain_text(answer)
        expect(page.locator("[data-old]")).to_have_count(0)

    return act_by


def test_a_morning_by_keyboard(page, sign_in, analyst, run_pipeline, press, go, act):
    sign_in(analyst)
    page.goto("/")
    expect(page.get_by_role("button", name="Load the sample")).to_be_focused()
    press("Enter")
    expect(page.get_by_role("heading", name="Reading the articles")).to_be_visible()
    run_pipeline()
    expect(page.get_by_role("button", name="Remove the sample")).to_be_visible()

    # What is new: preview, mark as read, take that back.
    go("g n")
    press("j")
    first = page.locator(".is-current").get_attribute("id")
    expect(page.locator("#preview h2").first).to_have_text(page.locator(".is-current h2").inner_text())
    act("e", "1 story marked as read")
    expect(page.locator(f"#{first}")).to_have_count(0)
    act("z", "Undone")
    expect(page.locator(f"#{first}")).to_be_visible()

    # Search, and open the story found.
    press("/")
    page.keyboard.type("durian")
    go("Enter")
    go("j o")
    story = Story.objects.get(pk=re.search(r"/stories/(\d+)/", page.url)[1])

    # Move an article out to a story of its own.
    press("4 j x")
    moved = int(page.locator("[name=article]:checked").input_value())
    act("N", "new story")
    assert Membership.objects.get(article=moved).story != story

    # Merge two stories from the front page, and undo it.
    go("g f")
    stories = Story.objects.live().count()
    act("j x j x M", "Merged")
    assert Story.objects.live().count() == stories - 1
    act("z", re.compile("Und"))
    assert Story.objects.live().count() == stories

    # Five answers in the queue.
    run_pipeline()
    go("g r")
    for _ in range(5):
        with page.expect_response("**/review/answer/"):
            press("n")
    go("g h")
    expect(page.locator("main [data-row]")).to_have_count(7)

    # A brief of two stories, and its export.
    go("g f")
    act("j x j x b", "2 added")
    go("g b")
    go("j o")
    with page.expect_download() as download:
        press("e Tab Enter")
    assert download.value.path().read_bytes().startswith(b"%PDF")
    assert Brief.objects.get().sections.count() == 2
