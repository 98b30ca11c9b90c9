from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from django.db.models import Count, Sum

from apps.operations import retention
from apps.work.progress import ProgressLine
from apps.work.runner import finish
from newsdesk import environment
from newsdesk.errors import DeskError


class Command(BaseCommand):
    help = "Delete stories that ended long ago, except those that a brief or a correction uses."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, help="to keep; default: NEWSDESK_RETENTION_DAYS")
        parser.add_argument("--dry-run", action="store_true", help="only say how much would go")

    def handle(self, *, days: int | None, dry_run: bool, **_: Any) -> None:
        days = environment.retention_days() if days is None else days
        if days is None or not 1 <= days <= environment.MOST_RETENTION_DAYS:
            raise DeskError(
                f"Say how many days to keep, from 1 to {environment.MOST_RETENTION_DAYS}: --days N"
            )
        if dry_run:
            totals = retention.expired(days).aggregate(s=Count("pk"), a=Sum("article_count", default=0))
            message = f"{totals['a']:,} articles in {totals['s']:,} stories would be deleted."
        else:
            message = f"{retention.prune(days):,} articles deleted."
            finish(ProgressLine())
        self.stderr.write(message, style_func=str)
