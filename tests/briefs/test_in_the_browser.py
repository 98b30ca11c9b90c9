from playwright.sync_api import expect

from apps.briefs.models import Brief, Quotation, Section
from tests.factories import store_sample


def test_search_pick_order_translate_and_export(page, sign_in, analyst, run_pipeline):
    store_sample("ferry-capsizes", "durian-held-at-border", "panda-cub")
    run_pipeline()
    sign_in(analyst)
    press = page.keyboard.press

    page.goto("/search/")
    page.keyboard.type("榴蓮")
    press("Enter")
    expect(page.locator("#results mark").first).to_have_text("榴莲")
    press("S")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    press("Enter")
    expect(page.locator("#saved-searches li")).to_contain_text("榴蓮")
    press("j")
    press("b")
    expect(page.locator(".toast").first).to_contain_text("Added to “Morning brief”")

    page.goto("/briefs/")
    press("j")
    press("o")
    expect(page.locator(".draft-section")).to_have_count(1)
    press("a")
    for word in ("ferry", "panda"):
        page.get_by_label("Search for stories").fill(word)
        expect(page.locator("#choices li")).to_have_count(1)
        page.locator("#choices input:not(:checked)").check()
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".draft-section")).to_have_count(3)
    durian, ferry, panda = Section.objects.all()

    press("j")
    press("J")
    expect(page.locator(".outline li").nth(1)).to_have_id(f"outline-{durian.pk}")
    page.locator(f"#outline-{panda.pk}").drag_to(
        page.locator(f"#outline-{ferry.pk}"), target_position={"x": 40, "y": 2}
    )
    expect(page.locator(".draft-section").first).to_have_id(f"section-{panda.pk}")
    assert list(Section.objects.all()) == [panda, ferry, durian]

    page.get_by_label("Reader's language").select_option("ru")
    expect(page.locator(".draft-section [name=comment]").first).to_have_attribute("lang", "ru")
    page.get_by_label("Include this sentence").nth(1).uncheck()
    expect(page.locator("#saving")).to_contain_text("Saved")
    # Typed and left at once: finishing has to wait for it.
    page.get_by_label("Translation", exact=True).first.fill("Мой перевод")
    press("Escape")
    press("F")
    expect(page.locator(".brief-translation").first).to_have_text("Мой перевод")
    assert Brief.objects.get().finished
    assert not Quotation.objects.filter(section=panda)[1].included

    press("e")
    press("Tab")
    with page.expect_download() as download:
        press("Enter")
    assert download.value.suggested_filename == f"Morning brief {Brief.objects.get().day}.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
