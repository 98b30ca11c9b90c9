"""Times pages and actions on an existing desk, and counts their queries.

    python -m benchmarks.pages DESK [LARGER_DESK] [--only WORD]

A DESK is a data folder. With two, the last column is the ratio of their times. Requests go through all
of Django, without the network, in a transaction that is rolled back: the desk stays as it was.
"""

import argparse
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from datetime import timedelta
from multiprocessing import get_context
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from newsdesk.services.desk import open_desk

if TYPE_CHECKING:
    from django.test import Client

REPEATS = 5


class Request(NamedTuple):
    name: str
    path: str
    posted: dict[str, Any] | None = None


class Timing(NamedTuple):
    milliseconds: float
    queries: int


def requests() -> list[Request]:
    """Those about a story take the desk's largest."""
    from apps.stories.models import Story

    largest = Story.objects.live().order_by("-article_count")[0]
    story, article = largest.pk, largest.central_id
    source = largest.memberships.values_list("source", flat=True).first() or ""
    return [
        Request("front page", "/"),
        Request("front page, overview", "/overview/"),
        Request("front page, Chinese and Thai", "/?lang=zh&lang=th"),
        Request("front page, one source", f"/?source={source}"),
        Request("front page, all time", "/?period=all"),
        Request("front page, latest first", "/?sort=latest"),
        Request("since I last looked", "/new/"),
        Request("stories that grew", "/new/?tab=grown"),
        Request("story", f"/stories/{story}/"),
        Request("story, preview", f"/stories/{story}/preview/"),
        Request("article", f"/articles/{article}/"),
        Request("articles", "/articles/"),
        Request("articles, one source", f"/articles/?source={source}"),
        Request("API: articles", "/api/articles"),
        Request("API: stories", "/api/stories"),
        Request("API: story", f"/api/stories/{story}"),
        Request("mark as read", "/new/read/", {"story": story}),
    ]


def time_request(client: "Client", request: Request) -> Timing:
    from django.db import connection, transaction
    from django.test.utils import CaptureQueriesContext

    seconds = []
    for _ in range(REPEATS + 1):
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            start = time.perf_counter()
            if request.posted is None:
                response = client.get(request.path)
            else:
                response = client.post(request.path, request.posted, headers={"HX-Request": "true"})
            response.getvalue()
            seconds.append(time.perf_counter() - start)
            transaction.set_rollback(request.posted is not None)
        if response.status_code >= 300 or '"level": "error"' in response.get("HX-Trigger", ""):
            raise RuntimeError(f"{request.path} answered {response.status_code} {response.get('HX-Trigger')}")
    # The first round loads libraries and makes what is made on demand.
    return Timing(statistics.median(seconds[1:]) * 1000, len(queries))


def time_desk(folder: Path, only: str) -> dict[str, Timing]:
    os.environ |= {"NEWSDESK_DATA": str(folder), "DJANGO_SETTINGS_MODULE": "newsdesk.settings"}
    with open_desk():
        from django.db import transaction
        from django.test import Client

        from apps.accounts.models import User
        from apps.accounts.roles import Role
        from apps.reading.services import set_last_looked
        from apps.stories.models import Membership

        with transaction.atomic():
            user = User.objects.create_user("benchmark.pages", role=Role.ADMIN)
            # As on a morning: the last ten thousand articles came overnight.
            overnight = Membership.objects.order_by("-joined").values_list("joined", flat=True)[:10_000]
            set_last_looked(user, min(overnight) - timedelta(minutes=1))
            client = Client(headers={"Host": "localhost"})
            client.force_login(user)
            timings = {each.name: time_request(client, each) for each in requests() if only in each.name}
            transaction.set_rollback(True)
    return timings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("desks", nargs="+", type=Path, metavar="DESK")
    parser.add_argument("--only", default="", metavar="WORD", help="only the rows with this in their name")
    options = parser.parse_args()
    # Django is set up once a process, so each desk gets its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        desks = [pool.submit(time_desk, folder.resolve(), options.only).result() for folder in options.desks]
    for name, first in desks[0].items():
        columns = [f"{desk[name].milliseconds:7.0f} ms {desk[name].queries:3} queries" for desk in desks]
        ratio = f"{desks[-1][name].milliseconds / first.milliseconds:6.1f}x" if len(desks) > 1 else ""
        print(f"{name:34}", *columns, ratio)


if __name__ == "__main__":
    main()
