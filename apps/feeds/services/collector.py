"""The collector: polls the feeds that are due and fetches the pages that are awaited.

One runs at a time on the whole desk, which makes the rate per host exact. Its threads only wait and
parse, so a slow site holds up one thread and nothing else; all writing happens on the calling thread.
What is due is in the database, so a collector that dies loses nothing.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import InterfaceError, OperationalError
from django.db.models import F
from django.utils import timezone

from apps.articles.engine.rows import Options, Row
from apps.feeds.engine import robots
from apps.feeds.engine.addresses import host_of
from apps.feeds.engine.errors import FetchError
from apps.feeds.engine.full_text import article_at, completed
from apps.feeds.models import LEASE, Feed, Item
from apps.feeds.services import items, polling
from apps.work import locks

logger = logging.getLogger(__name__)

LOCK = "collecting"
THREADS = 128
THREADS_FOR_PAGES = 64
SECONDS_BETWEEN_REQUESTS = 1.0
REQUESTS_AT_ONCE = 4
"""Both to one host."""
SECONDS_BETWEEN_LOOKS = 0.25
REST_WHEN_TOLD_TO_SLOW_DOWN = timedelta(minutes=5)


@dataclass(frozen=True)
class Job:
    host: str
    ask: Callable[[], Any]
    take: Callable[[Any], None]
    """Is given what `ask` returned, or its FetchError."""


class Manners:
    """How often each host is asked."""

    def __init__(self) -> None:
        self.running: Counter[str] = Counter()
        self.last_asked: dict[str, float] = {}
        self.resting_until: dict[str, float] = {}

    def is_resting(self, host: str) -> bool:
        return time.monotonic() < self.resting_until.get(host, 0.0)

    def may_ask(self, host: str, is_page: bool) -> bool:
        pause = max(SECONDS_BETWEEN_REQUESTS, robots.crawl_delay(host) if is_page else 0.0)
        has_waited = host not in self.last_asked or time.monotonic() >= self.last_asked[host] + pause
        return has_waited and self.running[host] < REQUESTS_AT_ONCE

    def start(self, host: str) -> None:
        self.running[host] += 1
        self.last_asked[host] = time.monotonic()

    def finish(self, host: str, outcome: object) -> None:
        self.running[host] -= 1
        if isinstance(outcome, FetchError) and outcome.status in (429, 503):
            rest = outcome.rest or (REST_WHEN_TOLD_TO_SLOW_DOWN if outcome.status == 429 else timedelta())
            self.resting_until[host] = time.monotonic() + rest.total_seconds()


manners = Manners()


def collect(should_stop: Callable[[], bool] = lambda: False) -> None:
    """Work until nothing is due, unless another collector is at it."""
    if not locks.try_acquire(LOCK):
        return
    pool = ThreadPoolExecutor(THREADS, thread_name_prefix="collector")
    try:
        manners.running.clear()
        _Round(pool).run(should_stop)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        locks.release(LOCK)


class _Round:
    def __init__(self, pool: ThreadPoolExecutor) -> None:
        self.pool = pool
        self.running: dict[Future[Any], Job] = {}
        self.has_waiting = False
        """Whether something is due and only waits for its host's turn."""

    def run(self, should_stop: Callable[[], bool]) -> None:
        while not should_stop():
            self.has_waiting = False
            items.release_teasers()
            for job in self._due_jobs():
                manners.start(job.host)
                self.running[self.pool.submit(job.ask)] = job
            if not (self.running or self.has_waiting):
                return
            self._take_results(until=time.monotonic() + SECONDS_BETWEEN_LOOKS)

    def _due_jobs(self) -> Iterator[Job]:
        now = timezone.now()
        feeds = Feed.objects.filter(paused=False, due__lte=now)
        for pk, url in feeds.order_by("due", "pk").values_list("pk", "url"):
            if self._may_start(host_of(url), is_page=False) and feeds.filter(pk=pk).update(due=now + LEASE):
                yield from map(_poll_job, Feed.objects.select_related("source").filter(pk=pk))
        pages = Item.objects.filter(page_due__lte=now, feed__paused=False)
        for pk, host in pages.order_by("host", "page_due", "pk").distinct("host").values_list("pk", "host"):
            if self._may_start(host, is_page=True):
                pages.filter(pk=pk).update(page_due=now + LEASE, page_attempts=F("page_attempts") + 1)
                yield from map(_page_job, Item.objects.select_related("feed__source").filter(pk=pk))

    def _may_start(self, host: str, is_page: bool) -> bool:
        if manners.is_resting(host):
            return False
        self.has_waiting = True
        has_thread = len(self.running) < (THREADS_FOR_PAGES if is_page else THREADS)
        return has_thread and manners.may_ask(host, is_page)

    def _take_results(self, until: float) -> None:
        if not self.running:
            time.sleep(SECONDS_BETWEEN_LOOKS)
        while self.running and (left := until - time.monotonic()) > 0:
            for future in wait(self.running, left, FIRST_COMPLETED).done:
                _take(self.running.pop(future), future)


def _take(job: Job, future: Future[Any]) -> None:
    outcome = future.exception() or future.result()
    manners.finish(job.host, outcome)
    try:
        job.take(outcome if isinstance(outcome, FetchError) else future.result())
    except (OperationalError, InterfaceError):
        raise
    except Exception:
        logger.exception("Could not read what came from %s", job.host)
        job.take(FetchError("the desk failed to read the answer; its log has the details"))


def _poll_job(feed: Feed) -> Job:
    ask = partial(polling.ask, feed.url, feed.kind, feed.conditions, polling.options_of(feed.source))
    return Job(host_of(feed.url), ask, partial(polling.take_poll, feed))


def _page_job(item: Item) -> Job:
    # A link's words are often shortened; a feed's or a sitemap's title is the editor's own.
    trust_title = item.feed.kind != Feed.Kind.SECTION
    ask = partial(_ask_page, items.teaser_of(item), polling.options_of(item.feed.source), trust_title)
    return Job(item.host, ask, partial(items.take_page, item))


def _ask_page(teaser: Row, options: Options, trust_title: bool) -> Row:
    return completed(teaser, article_at(teaser.url, options), trust_title)
