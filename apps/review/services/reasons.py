"""An article's place in its story, put into words."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from apps.articles.models import Article, Precision
from apps.language import get_language
from apps.review.models import Correction
from apps.review.services import pins
from apps.stories.models import Membership
from apps.stories.services.explain import Explanation, explain

SPELT_WITHIN = 3000


@dataclass(frozen=True)
class Why:
    correction: Correction | None
    """The latest decision of an analyst that keeps it here."""
    shared: Explanation | None
    """None for an article that is alone."""
    names: list[str]
    terms: list[str]
    """These and the names as the article writes them."""
    gap: str
    confidence: str


def why(membership: Membership) -> Why:
    decisions = pins.standing().filter(article=membership.pk, only_holds=False).select_related("correction")
    decided = decisions.order_by("-correction").first()
    correction, shared = decided.correction if decided else None, explain(membership)
    if shared is None:
        return Why(correction, None, [], [], "", "")
    article = membership.article
    tokens = get_language(article.lang).tokens(f"{article.text[:SPELT_WITHIN]}\n{article.title}")
    spelt = {token.term: token.text for token in reversed(tokens)}
    return Why(
        correction,
        shared,
        names=[spelt.get(term, term) for term in shared.names],
        terms=[spelt.get(term, term) for term in shared.terms],
        gap=_gap(shared.gap, article, shared.nearest),
        confidence=_confidence(shared.confidence),
    )


def _gap(gap: timedelta | None, *articles: Article) -> str:
    if gap is None:
        return _("One of the two has no date, so time says nothing either way.")
    days, hours = round(gap / timedelta(days=1)), round(gap / timedelta(hours=1))
    if days >= 2:
        return ngettext("They came out %(days)s day apart.", "They came out %(days)s days apart.", days) % {
            "days": days
        }
    if any(article.precision == Precision.DAY for article in articles):
        return _("They came out within about a day of each other.")
    if gap < timedelta(hours=1):
        return _("They came out within an hour of each other.")
    message = ngettext("They came out %(hours)s hour apart.", "They came out %(hours)s hours apart.", hours)
    return message % {"hours": hours}


def _confidence(probability: float | None) -> str:
    if probability is None:
        return ""
    if probability >= 0.9:
        message = _("The desk is sure that it belongs (%(percent)s%%).")
    elif probability >= 0.65:
        message = _("The desk thinks it likely that it belongs (%(percent)s%%).")
    else:
        message = _("The desk is in doubt whether it belongs (%(percent)s%%).")
    return message % {"percent": min(round(100 * probability), 99)}
