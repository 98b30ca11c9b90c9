from apps.articles.models import Source
from apps.work.bulk import copy_rows, reserve_ids


def test_awkward_text_and_defaults_arrive_as_given(db):
    names = ["tab\there", "line\nbreak", "\\N", "\\.", 'ข่าว "新闻"']
    ids = reserve_ids(Source, len(names))
    copy_rows(
        Source,
        ["id", "name", "tags"],
        [(pk, name, [name, "{,}"]) for pk, name in zip(ids, names, strict=True)],
    )

    stored = list(Source.objects.order_by("pk").values_list("pk", "name", "tags", "country", "verified"))
    assert stored == [(pk, name, [name, "{,}"], "", False) for pk, name in zip(ids, names, strict=True)]
    assert Source.objects.create(name="next").pk > max(ids)
