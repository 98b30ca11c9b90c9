from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from apps.events.services import Quoter, find_event, timelines
from apps.events.services.timelines import surviving

ARTICLES_A_PAGE = 10


@require_GET
def tellings(request: HttpRequest, story_id: int, key: str) -> HttpResponse:
    """An event's sentences, report by report, with their figures marked."""
    story = surviving(story_id)
    event = find_event(timelines([story])[story], key)
    if event is None:
        raise Http404
    page = Paginator(event.articles, ARTICLES_A_PAGE).get_page(request.GET.get("page"))
    mentions = [mention for mention in event.mentions if mention.article in page.object_list]
    return render(request, "events/tellings.html", {"quotations": Quoter(mentions)(mentions), "page": page})
