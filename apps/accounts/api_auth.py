"""Who is calling the API: the owner of a token, or someone signed in with a browser."""

from django.http import HttpRequest
from ninja.security import HttpBearer, SessionAuth

from apps.accounts.models import User
from apps.accounts.services import user_of_token


class ApiToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := user_of_token(token):
            request.user = user
        return user


class BrowserSession(SessionAuth):
    def __call__(self, request: HttpRequest) -> object:
        # Checked first, so that a script without a token hears that, and not about CSRF.
        return super().__call__(request) if request.user.is_authenticated else None
