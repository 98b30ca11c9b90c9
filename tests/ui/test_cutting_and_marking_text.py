import html
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.ui.text import mark_spans, shorten

THAI = "น้ำท่วมเชียงใหม่ผู้ว่าฯสั่งเร่งช่วยเหลือ"
texts = st.text(THAI + "ab <>&\"'中文й\u0301", max_size=40)
spans = st.lists(st.tuples(st.integers(-5, 50), st.integers(-5, 50)), max_size=5)


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("Short enough", 12, "Short enough"),
        ("Floods close the northern line", 20, "Floods close the…"),
        ("Two\n\nlines", 20, "Two lines"),
        ("泰国北部发生洪水", 10, "泰国北部…"),
        ("น้ำท่วมเชียงใหม่", 7, "น้ำท่วม…"),
        (" " * 500 + "Indented text", 20, "Indented text"),
    ],
)
def test_shortening(text, width, expected):
    assert shorten(text, width) == expected


@pytest.mark.parametrize("width", range(2, 28))
def test_thai_is_never_cut_inside_a_written_syllable_part(width):
    kept = shorten(THAI, width).removesuffix("…")
    following = THAI[len(kept)]
    assert THAI.startswith(kept)
    assert unicodedata.category(following) != "Mn"
    assert following not in "ำา"
    assert not kept.endswith(("เ", "ใ"))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(texts, spans)
def test_marking_keeps_the_text_and_adds_only_marks(text, marks):
    bare = re.sub("</?mark>", "", mark_spans(text, marks))
    assert "<" not in bare
    assert html.unescape(bare) == text


def test_a_mark_widens_to_whole_letters():
    assert mark_spans("น้ำท่วม", [(1, 4)]) == "<mark>น้ำท่</mark>วม"


def test_marks_take_a_class_and_the_first_is_scrolled_to():
    marked = mark_spans("a b c", [(4, 5), (0, 1, "differs")], scroll=True)
    assert marked == '<mark class="differs" data-scroll-to>a</mark> b <mark>c</mark>'
