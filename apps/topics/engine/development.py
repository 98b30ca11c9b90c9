"""A topic's development: its cliques in time order (section 2.4 of the paper).

A clique is dated by the article most like it. Departures: the words that run through the whole topic
are left out first, or every clique would hold them; and cliques that tell of the same articles are
one step.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from apps.topics.engine.description import Profile, Term
from apps.topics.engine.mining import Corpus

MAX_STEPS = 10
TERMS_A_STEP = 5
MIN_SHARE = 0.4
THROUGHOUT = 0.6
FEW_ARTICLES = 6
MIN_ECHO_SHARE = 0.08
ECHO_DAYS = 1.5
STEP_DAYS = 3
"""An article further than this from a clique's own only happens to use its words."""


@dataclass(frozen=True)
class Phase:
    terms: list[Term]
    articles: list[int]
    """The most similar first."""


def phases(corpus: Corpus, days: Mapping[int, float]) -> list[Phase]:
    """`days` says when each of the topic's articles came out."""
    ids = sorted(days, key=lambda pk: (days[pk], pk))
    counts = Counter(key for pk in ids for key in corpus.articles[pk].prominence)
    throughout = {key for key, count in counts.items() if count > max(THROUGHOUT * len(ids), FEW_ARTICLES)}
    cliques = corpus.quasi_cliques(ids, without=throughout)
    if not cliques:
        return []
    shares = corpus.shares(ids, cliques).toarray()
    langs = np.array([corpus.articles[pk].lang for pk in ids])
    when = np.array([days[pk] for pk in ids])
    faint = shares.copy()
    shares[(shares < MIN_SHARE) | (np.abs(when[:, None] - when[shares.argmax(axis=0)]) > STEP_DAYS)] = 0
    sizes = np.log([1 + len(clique.groups) for clique in cliques])

    found: list[Phase] = []
    while len(found) < MAX_STEPS:
        best = int(np.argmax(shares.sum(axis=0) * sizes * ((shares > 0).sum(axis=0) > 1)))
        rows = np.flatnonzero(shares[:, best])
        if len(rows) < 2:
            break
        members = [ids[row] for row in rows[np.argsort(-shares[rows, best], kind="stable")]]
        profile = Profile(corpus, members)
        keys = profile.heaviest(word for group in cliques[best].groups for word in group.words)
        shares[rows] = faint[rows] = 0
        if len({langs[row] for row in rows}) == 1:
            # The bridge loses words, so less is asked of the other language's report of the same day.
            echoes = (
                faint[:, best] * (langs != langs[rows[0]]) * (np.abs(when - days[members[0]]) <= ECHO_DAYS)
            )
            if echoes.max() >= MIN_ECHO_SHARE:
                members.append(ids[echoes.argmax()])
                shares[echoes.argmax()] = faint[echoes.argmax()] = 0
        found.append(Phase([profile.term(key) for key in keys[:TERMS_A_STEP]], members))
    return sorted(found, key=lambda phase: days[phase.articles[0]])
