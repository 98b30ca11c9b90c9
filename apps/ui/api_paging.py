"""The paging of every list in the API: `@paginate` under a route uses it."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Schema
from ninja.pagination import PaginationBase

LARGEST_PAGE = 200
LARGEST_OFFSET = 1_000_000


class Paging(PaginationBase):
    """Limit and offset, with the address of the next page in place of a count of the whole archive."""

    class Input(Schema):
        limit: int = Field(50, ge=1, le=LARGEST_PAGE, description="Items on a page.")
        offset: int = Field(0, ge=0, le=LARGEST_OFFSET, description="Items to skip.")

    class Output(Schema):
        items: list[Any]
        next: str | None = Field(description="The address of the next page; null on the last.")

    def paginate_queryset(
        self, queryset: Any, pagination: Input, request: HttpRequest, **params: Any
    ) -> dict[str, Any]:
        end = pagination.offset + pagination.limit
        found = list(queryset[pagination.offset : end + 1])
        query = request.GET.copy()
        query["offset"] = str(end)
        following = request.build_absolute_uri(f"?{query.urlencode()}")
        return {
            "items": found[: pagination.limit],
            "next": following if len(found) > pagination.limit else None,
        }
