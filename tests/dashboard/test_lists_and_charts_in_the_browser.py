from playwright.sync_api import expect

from tests.chromium import wait_for_charts
from tests.dashboard.news import add, story_of, told_by


def test_arrivals_are_offered_and_the_cursor_keeps_its_story(page, sign_in, viewer):
    story_of("Harbour", *told_by(3))
    railway = story_of("Railway", *told_by(2))
    sign_in(viewer)
    page.clock.install()
    page.goto("/")
    page.keyboard.type("jj")
    add(railway, *told_by(4))
    page.clock.run_for(5000)
    expect(page.get_by_role("button", name="Show 4 new articles")).to_be_visible()
    page.keyboard.press(".")
    expect(page.locator(".stories h2")).to_have_text(["Railway", "Harbour"])
    expect(page.locator(".is-current h2")).to_have_text("Railway")

    for key in ("Enter", "u"):
        with page.expect_navigation():
            page.keyboard.press(key)
    expect(page.locator(".is-current.is-read h2")).to_have_text("Railway")


def test_a_charts_labels_stay_text_and_a_bar_opens_its_articles(page, sign_in, viewer):
    story = story_of("Harbour", *told_by(3, source="<b>A&B</b>"), *told_by(1, hours_ago=4))
    sign_in(viewer)
    page.goto(story.get_absolute_url())
    wait_for_charts(page)
    chart = page.get_by_role("img", name="Articles by source")
    expect(chart.locator(".ytick").first).to_have_text("<b>A&B</b>")
    expect(chart.locator(".point path").first).to_have_css("fill", "rgb(125, 96, 0)")
    with page.expect_navigation():
        chart.locator(".point").first.click(force=True)
    expect(page.locator("main [data-row]")).to_have_count(3)
