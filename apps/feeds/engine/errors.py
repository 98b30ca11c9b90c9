from datetime import timedelta


class FetchError(Exception):
    """Nothing usable came from an address. The message says why, in words for the user."""

    def __init__(
        self, cause: str, passing: bool = False, status: int = 0, rest: timedelta | None = None
    ) -> None:
        super().__init__(cause)
        self.passing = passing
        """Whether asking again later may help."""
        self.status = status
        self.rest = rest
        """How long the site asked to be left alone."""
