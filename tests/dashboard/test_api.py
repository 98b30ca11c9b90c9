import pytest
from django.test import Client

from apps.accounts.services import create_token
from tests.dashboard.news import report, story_of, told_by


@pytest.fixture
def api(viewer):
    return Client(
        headers={"Authorization": f"Bearer {create_token(viewer, 'test')}"}, enforce_csrf_checks=True
    )


def walk(api, address):
    items = []
    while address:
        page = api.get(address).json()
        items += page["items"]
        address = page["next"]
    return items


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Bearer nd_unknown"}])
def test_a_caller_without_a_valid_token_is_told_what_to_send(db, headers):
    answer = Client(enforce_csrf_checks=True).post("/api/articles", headers=headers)
    assert answer.status_code == 401
    assert "Authorization: Bearer" in answer.json()["detail"]


def test_a_browser_session_reads_but_needs_its_csrf_token_to_write(analyst):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(analyst)
    assert browser.get("/api/stories").status_code == 200
    assert browser.post("/api/articles", [], content_type="application/json").status_code == 403


def test_a_token_opens_no_page(api):
    assert api.get("/account/").status_code == 302


def test_pages_of_a_list_hold_each_item_once_and_keep_the_filters(api):
    story = story_of("Harbour", *told_by(5, lang="th"), report())
    ids = sorted(story.memberships.filter(lang="th").values_list("article", flat=True))
    assert [item["id"] for item in walk(api, "/api/articles?limit=2&lang=th")] == ids[::-1]
    assert [item["id"] for item in walk(api, f"/api/articles?limit=2&lang=th&after={ids[1]}")] == ids[2:]
    assert len(walk(api, f"/api/stories/{story.pk}/articles?limit=3")) == 6


def test_reading_a_story_and_its_article(api):
    story = story_of("Harbour", report("Harbour reopens", id="h1", source="Dawn"))
    assert [item["id"] for item in walk(api, "/api/stories")] == [story.pk]
    assert api.get(f"/api/stories/{story.pk}").json()["title"] == "Harbour"
    article = api.get(f"/api/articles/{story.central_id}").json()
    assert (article["external_id"], article["story"], article["source"]) == ("h1", story.pk, "Dawn")
    assert article["published"] == "2026-03-10T12:00:00+00:00"


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("/api/articles?from=soon", 422, "from: Write a date"),
        ("/api/articles?limit=100000", 422, "limit"),
        ("/api/stories/99999999999999999999", 404, "Not Found"),
    ],
)
def test_errors_are_json_and_name_the_cause(api, address, status, cause):
    answer = api.get(address)
    assert answer.status_code == status
    assert cause in str(answer.json()["detail"])


def test_the_reference_lists_every_operation_and_loads_nothing_from_elsewhere(api, client, viewer):
    client.force_login(viewer)
    page = client.get("/api/docs").text
    paths = api.get("/api/openapi.json").json()["paths"]
    assert "/api/stories/{story_id}" in paths
    assert [path for path in paths if f" {path}</h3>" not in page] == []
    assert 'src="http' not in page
