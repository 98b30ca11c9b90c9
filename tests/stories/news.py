"""Invented reports for the linker's tests."""

from collections import defaultdict

from apps.stories.models import Membership
from tests.factories import make_article

BRIDGE = [
    (
        "Footbridge collapses in Leeds, injuring 14",
        (
            "A footbridge over the Aire canal collapsed in Leeds on Monday, injuring 14 people. The Marlow "
            "footbridge gave way during rush hour. Fire chief Dana Okafor said rusted cables had snapped."
        ),
    ),
    (
        "Fourteen hurt as Leeds footbridge falls into canal",
        (
            "Fourteen commuters were hurt when the Marlow footbridge fell into the Aire canal in Leeds. Dana "
            "Okafor, the fire chief, blamed rusted cables for the collapse. Divers searched the canal."
        ),
    ),
    (
        "Rusted cables blamed for Marlow footbridge collapse",
        (
            "Engineers say rusted cables caused the collapse of the Marlow footbridge in Leeds, in which 14 "
            "people were injured. The Aire canal stays closed, and Okafor has asked for an inquiry."
        ),
    ),
]
OTHER_BRIDGE = [
    (
        "Footbridge collapses in Nairobi, injuring 31",
        (
            "A motorway footbridge collapsed in Nairobi on Monday, injuring 31 people. A lorry carrying "
            "an excavator struck the Kibandi footbridge, police commander Joseph Wekesa said."
        ),
    ),
    (
        "Lorry brings down Nairobi footbridge, 31 hurt",
        (
            "A lorry with an excavator brought down the Kibandi footbridge in Nairobi, Kenya. "
            "Police commander Joseph Wekesa said 31 people were hurt and the motorway was blocked."
        ),
    ),
    (
        "Driver held after Kibandi footbridge crash",
        (
            "Kenyan police arrested the driver of the lorry whose excavator hit the Kibandi footbridge in "
            "Nairobi. Wekesa said the motorway would reopen once the 31 injured had been moved."
        ),
    ),
]
PAINTING = [
    (
        "Stolen Verhulst portrait found in Antwerp attic",
        (
            "A portrait by Anneke Verhulst stolen from the Brandt museum in 1987 has been found in an "
            "attic in Antwerp. Curator Pieter Claes said the canvas was undamaged."
        ),
    ),
    (
        "Roofers discover lost Verhulst painting",
        (
            "Roofers working in an Antwerp attic discovered the Verhulst portrait stolen in 1987. The Brandt "
            "museum will hang the canvas again in May, its curator Pieter Claes said."
        ),
    ),
]
UNRELATED = [
    ("Beekeepers report a record harvest", "Mild weather filled the hives with heather honey this season."),
    ("Choir wins a prize abroad", "Forty young singers beat rivals with a programme of sea shanties."),
    ("Library extends its opening hours", "Students may borrow books and use desks until midnight."),
    ("Comet visible before dawn", "Astronomers advise binoculars and a dark hillside facing east."),
]


def publish(reports, hours=0, **fields):
    """An hour apart, each from a source of its own unless one is given."""
    return [
        make_article(title, text, hours + number, **{"source": f"Outlet {number}", **fields})
        for number, (title, text) in enumerate(reports)
    ]


def story_of(article):
    return Membership.objects.get(pk=article.pk).story_id


def grouping(*lists):
    """How the linker divided these articles, comparable with `as_given`."""
    members = defaultdict(set)
    for articles in lists:
        for article in articles:
            members[story_of(article)].add(article.pk)
    return as_sets(members.values())


def as_given(*lists):
    return as_sets([article.pk for article in articles] for articles in lists)


def as_sets(groups):
    return sorted(map(sorted, groups))
