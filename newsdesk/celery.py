"""The Celery app. An app's tasks.py declares tasks with `@app.task`, and periodic ones in `SCHEDULE`.

`CELERY_TASK_ROUTES` in the settings gives each task its queue.
"""

import os
import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "newsdesk.settings")

_search_path = sys.path.copy()
app = Celery("newsdesk")
sys.path[:] = _search_path  # Celery adds the current folder, whose files must not be taken for our modules.
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()


def schedule() -> dict[str, Any]:
    """The periodic tasks of all apps."""
    modules = [import_module(f"{name}.tasks") for name in settings.DESK_APPS if find_spec(f"{name}.tasks")]
    return {name: entry for module in modules for name, entry in getattr(module, "SCHEDULE", {}).items()}
