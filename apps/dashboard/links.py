from datetime import datetime
from urllib.parse import urlencode

from django.urls import reverse


def articles_url(start: datetime | None = None, end: datetime | None = None, /, **filters: object) -> str:
    """The list of the articles behind a number or a bar."""
    query = {**filters, "from": start and start.isoformat(), "to": end and end.isoformat()}
    given = {name: value for name, value in query.items() if value}
    return f"{reverse('dashboard:articles')}?{urlencode(given, doseq=True)}"
