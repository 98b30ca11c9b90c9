"""The pipeline's stage, and the same work on request for a story that it has not reached."""

from collections.abc import Collection

from apps.glossary.services import current
from apps.language import get_language
from apps.stories.models import Story
from apps.summaries.engine.coverage import summarise
from apps.summaries.engine.key_phrase import Naming
from apps.summaries.engine.reports import representatives
from apps.summaries.engine.versions import Version
from apps.summaries.models import Summary
from apps.summaries.services.sources import lexicon, load_reports, members_by_language

PREPARED_FROM = 2


def prepare(story_ids: list[int]) -> None:
    # Read before the members: if the story changes in between, the result counts as out of date.
    stories = Story.objects.filter(pk__any=story_ids, article_count__gte=PREPARED_FROM)
    changed = dict(stories.order_by("pk").values_list("pk", "changed"))
    Summary.objects.filter(story__any=list(set(story_ids) - changed.keys())).delete()
    Summary.objects.bulk_create(
        [
            Summary(story_id=pk, made_from=changed[pk], versions=versions)
            for pk, versions in make(changed).items()
        ],
        update_conflicts=True,
        unique_fields=["story"],
        update_fields=["made_from", "versions"],
    )


def make(story_ids: Collection[int]) -> dict[int, list[Version]]:
    """Each story's version in each of its languages, the most used language first."""
    if not story_ids:
        return {}
    chosen = {
        story: [representatives(members) for members in sorted(languages.values(), key=len, reverse=True)]
        for story, languages in members_by_language(story_ids).items()
    }
    reports = load_reports(pk for groups in chosen.values() for group in groups for pk in group)
    glossary = current()
    made: dict[int, list[Version]] = {story: [] for story in chosen}
    for story, groups in chosen.items():
        for group in groups:
            if own := [reports[pk] for pk in group if pk in reports]:
                lang = own[0].analysed.lang
                get_language(lang).teach(glossary.words(lang))
                naming = Naming(own, lexicon(glossary, lang))
                made[story].append(Version(lang, naming.key_phrase(), naming.keywords(), summarise(own)))
    return made
