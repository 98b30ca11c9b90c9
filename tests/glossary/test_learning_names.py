from collections import Counter

import numpy as np
import pytest

from apps.glossary.engine.learning import learn_names
from apps.glossary.engine.sounds import likeness


def no_vectors(lang, terms):
    return np.zeros((len(terms), 1))


def pairs(stories, vectors=no_vectors):
    counted = [{lang: Counter(names) for lang, names in story.items()} for story in stories]
    return {frozenset(found.terms.values()) for found in learn_names(dict(enumerate(counted)), vectors)}


@pytest.mark.parametrize(
    ("name", "same", "other"),
    [
        ("特朗普", "ทรัมป์", "บุช"),
        ("巴格达迪", "บักดาดี", "ปูติน"),
        ("拜登", "ไบเดน", "ไมก์"),
        ("нетаньяху", "netanyahu", "nielsen"),
    ],
)
def test_a_name_sounds_like_itself_in_another_script(name, same, other):
    assert likeness(name, same) >= 0.8 > likeness(name, other)


def test_names_in_one_story_pair_up_by_sound_in_every_pair_of_languages():
    story = {"zh": {"马克龙", "特朗普"}, "th": {"มาครง", "ทรัมป์"}, "en": {"macron"}}
    assert pairs([story]) == {
        frozenset(pair)
        for pair in [("马克龙", "มาครง"), ("特朗普", "ทรัมป์"), ("马克龙", "macron"), ("มาครง", "macron")]
    }


def test_a_short_name_must_be_seen_more_than_once():
    story = {"ru": {"беллами"}, "en": {"bellamy"}}
    assert pairs([story]) == set()
    assert pairs([story] * 2) == {frozenset({"беллами", "bellamy"})}
    assert pairs([{"ru": ["беллами"] * 2, "en": ["bellamy"] * 2}]) == {frozenset({"беллами", "bellamy"})}


def test_close_vectors_make_up_for_a_short_sound_but_not_for_another_one():
    def all_alike(lang, terms):
        return np.ones((len(terms), 1))

    story = {"zh": {"戴维斯"}, "th": {"เดวิส", "บุช"}}
    assert pairs([story]) == set()
    assert pairs([story], all_alike) == {frozenset({"戴维斯", "เดวิส"})}


def test_a_translated_name_is_learned_from_many_stories_unless_it_has_a_rival():
    assert pairs([{"zh": {"世卫"}, "en": {"who"}}] * 5) == {frozenset({"世卫", "who"})}
    assert pairs([{"zh": {"世卫"}, "en": {"who", "geneva"}}] * 5) == set()


def test_names_that_sound_alike_but_mostly_stand_apart_are_not_paired():
    apart = [{"zh": {"特朗普"}, "en": {f"name{number}"}} for number in range(4)]
    assert pairs([{"zh": {"特朗普"}, "en": {"tramp"}}, *apart]) == set()
