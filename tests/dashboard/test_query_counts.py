import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.stories.models import Relation
from tests.dashboard.news import add, analyse_all, report, story_of, told_by

MOST_QUERIES = {
    "/": 24,
    "/?period=day&lang=th": 20,
    "/overview/": 22,
    "/arrivals/": 3,
    "/new/": 20,
    "/articles/": 8,
    "/articles/{article}/": 20,
    "/stories/{story}/": 34,
    "/stories/{story}/preview/": 16,
    "/api/articles": 5,
    "/api/stories": 6,
    "/api/stories/{story}": 14,
    "/api/stories/{story}/articles": 5,
}


def grow(story, times):
    for _ in range(times):
        (original,) = add(story, report(lang="th"))
        add(story, report(lang="th"), reprint_of=original)
        other = story_of("Other", report(lang="zh"), report(lang="th"), tags=["ports"])
        Relation.objects.create(story=story, other=other, probability=0.3, features=[])


def count_queries(client, story):
    analyse_all()
    counts = {}
    for pattern in MOST_QUERIES:
        address = pattern.format(story=story.pk, article=story.memberships.earliest("pk").pk)
        client.get(address)  # the first view of a story makes its summary and timeline
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts[pattern] = len(queries)
    return counts


@pytest.mark.django_db
def test_no_page_asks_more_of_the_database_as_the_desk_grows(client, analyst):
    client.force_login(analyst)
    story = story_of("Harbour", *told_by(3, lang="zh"))
    grow(story, 1)
    small = count_queries(client, story)
    grow(story, 5)
    assert count_queries(client, story) == small
    assert {page: count for page, count in small.items() if count > MOST_QUERIES[page]} == {}


@pytest.mark.parametrize("count", [1, 6])
def test_marking_stories_as_read_takes_the_same_queries_for_any_number(
    client, viewer, django_assert_num_queries, count
):
    ids = [story_of("Harbour", *told_by(count)).pk for _ in range(count)]
    client.force_login(viewer)
    with django_assert_num_queries(4):
        client.post("/new/read/", {"story": ids})
