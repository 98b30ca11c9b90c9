from datetime import UTC, datetime

import pytest
from django.template import Context, Template
from django.utils import timezone
from django.utils.html import strip_tags
from plotly.graph_objects import Figure

from apps.articles.models import Article
from apps.ui.charts import Chart
from apps.ui.paging import page_of


def render(source, **context):
    return Template("{% load ui %}" + source).render(Context(context))


@pytest.mark.parametrize(
    ("published", "precision", "shown"),
    [
        (datetime(2020, 3, 1, 3, 30, tzinfo=UTC), "time", "29 Feb 2020, 22:30"),
        (datetime(2020, 3, 1, tzinfo=UTC), "day", "1 Mar 2020"),
        (None, "unknown", "undated"),
    ],
)
def test_a_time_moves_to_the_readers_clock_and_a_bare_date_does_not(published, precision, shown):
    with timezone.override("America/New_York"):
        page = render("{% published article %}", article=Article(published=published, precision=precision))
    assert strip_tags(page) == shown


def test_the_sources_own_clock_is_kept_beside_it():
    article = Article(published=datetime(2020, 3, 1, 3, 30, tzinfo=UTC), precision="time", utc_offset=420)
    assert "1 Mar 2020, 10:30 UTC+07:00 at the source" in render("{% published article %}", article=article)


@pytest.mark.parametrize(("url", "linked"), [("HTTPS://a.example/", True), ("javascript:print()", False)])
def test_only_web_addresses_are_linked(url, linked):
    assert render("{{ url|web_address }}", url=url) == (url if linked else "")


def test_languages_beyond_the_four_share_one_colour():
    assert 'lang-other" title="Vietnamese">VI 1,200<' in render("{% language_badge 'vi' 1200 %}")


def test_a_sparkline_stacks_languages():
    svg = render("{% sparkline counts %}", counts={"th": [0, 2], "zh": [4, 2]})
    assert '<path class="lang-zh" d="M0 0.0h3v24.0h-3zM4 12.0h3v12.0h-3z"/>' in svg
    assert '<path class="lang-th" d="M4 0.0h3v12.0h-3z"/>' in svg


def test_chart_labels_stay_text_and_the_figure_is_valid_plotly():
    trace = {
        "type": "bar",
        "y": ["<b>A&B</b>\nnext"],
        "customdata": ["/?a=1&b=2"],
        "hovertemplate": "<b>%{y}</b>",
    }
    drawn = Figure(Chart("Bars", [trace]).figure).data[0]
    assert drawn.y == ("&lt;b&gt;A&amp;B&lt;/b&gt;<br>next",)
    assert (drawn.customdata, drawn.hovertemplate) == (("/?a=1&b=2",), "<b>%{y}</b>")


@pytest.mark.parametrize(
    ("asked", "items", "has_next"),
    [("", [0, 1], True), ("2", [2, 3], False), ("3", [], False), ("-1", [0, 1], True), ("²", [0, 1], True)],
)
def test_paging_needs_no_count(rf, asked, items, has_next):
    page = page_of(rf.get("/", {"page": asked}), range(4), 2)
    assert (page.object_list, page.has_next) == (items, has_next)
