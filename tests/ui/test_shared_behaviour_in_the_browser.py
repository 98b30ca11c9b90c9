"""Keys, dialogs, toasts and themes, on the account pages."""

from playwright.sync_api import expect

from apps.accounts.services import setup_link_path


def test_from_the_setup_link_to_a_colleague_by_keyboard(page, check_page):
    page.goto(setup_link_path())
    check_page()
    page.get_by_label("Username").fill("mali")
    page.get_by_label("Password", exact=True).fill("quiet morning paper")
    page.get_by_label("Password confirmation").fill("quiet morning paper")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Load the sample")).to_be_visible()
    check_page()

    page.keyboard.type("gp")
    page.wait_for_url("**/team/")
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Add a colleague")
    check_page()
    page.keyboard.press("Escape")

    page.keyboard.press("n")
    expect(page.get_by_label("Username")).to_be_focused()
    page.keyboard.type("gfwen")
    page.keyboard.press("Enter")
    assert "/welcome/" in page.get_by_label("Send it to them").input_value()
    page.keyboard.press("Escape")
    expect(page.get_by_label("Role of gfwen")).to_have_value("2")

    page.get_by_label("Role of mali").select_option("Viewer")
    expect(page.get_by_role("status")).to_contain_text("The desk needs an administrator")
    expect(page.get_by_label("Role of mali")).to_have_value("3")
    check_page()


def test_keys_work_on_a_thai_layout_and_the_theme_is_remembered(page, sign_in, viewer):
    sign_in(viewer)
    page.goto("/account/")
    page.locator(".topbar summary").click()
    page.get_by_role("button", name="Switch light and dark").click()
    for key, code in [("เ", "KeyG"), ("ฟ", "KeyA")]:
        page.dispatch_event("body", "keydown", {"key": key, "code": code})
    page.wait_for_url("**/articles/")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 23, 26)")
