from typing import Any

from django.core.management.base import BaseCommand

from apps.work.language import prepare_language
from newsdesk.paths import cache_folder
from newsdesk.services.programs import install_programs


class Command(BaseCommand):
    help = "Download and build now what the first start would, so that it needs no network."
    requires_system_checks = ()

    def handle(self, **_: Any) -> None:
        install_programs()
        prepare_language()
        self.stderr.write(f"The programs and the model are in {cache_folder()}", style_func=str)
