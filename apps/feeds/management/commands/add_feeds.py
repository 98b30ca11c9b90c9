from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from apps.articles.engine.rows import UnreadableError
from apps.feeds.engine.opml import Subscription, read_list
from apps.feeds.services.subscriptions import subscribe
from newsdesk.errors import DeskError


class Command(BaseCommand):
    help = "Follow feeds. A desk that is serving checks them at once."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "feeds",
            nargs="+",
            metavar="FEED",
            help="an http(s) address, an OPML file, or a file of addresses",
        )

    def handle(self, *args: Any, **given: Any) -> None:
        result = subscribe([subscription for feed in given["feeds"] for subscription in _listed(feed)])
        self.stderr.write(
            f"{len(result.added):,} added, {len(result.known):,} followed already.", style_func=str
        )
        if result.refused:
            raise DeskError("\n".join(result.refused))


def _listed(feed: str) -> list[Subscription]:
    if "://" in feed:
        return [Subscription(feed)]
    try:
        with Path(feed).open("rb") as file:
            return read_list(file)
    except OSError as error:
        raise DeskError(f"{feed}: it can't be opened ({error.strerror})") from None
    except UnreadableError as error:
        raise DeskError(f"{', '.join(filter(None, (feed, error.place)))}: {error}") from None
