import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from apps.accounts.models import Token, User
from apps.accounts.roles import Role

KEY_PREFIX = "nd_"
LAST_USED_PRECISION = timedelta(minutes=1)


class AccountError(Exception):
    """A change to the team that cannot be made, with the reason in words."""


def setup_link_path() -> str | None:
    """The one-time address that creates the first administrator; None once there is one."""
    return None if _has_admin() else reverse("accounts:setup", args=[_setup_key()])


def setup_is_open(key: str) -> bool:
    return constant_time_compare(key, _setup_key()) and not _has_admin()


@transaction.atomic
def create_first_admin(user: User) -> None:
    _lock_team()
    if _has_admin():
        raise AccountError(_("This desk already has an administrator."))
    user.role = Role.ADMIN
    user.save()


@transaction.atomic
def change_access(user: User, role: int, active: bool) -> None:
    _lock_team()
    User.objects.filter(pk=user.pk).update(role=role, is_active=active)
    if not _has_admin():
        raise AccountError(_("The desk needs an administrator. Appoint another one first."))


def password_link_path(user: User) -> str:
    """An address at which `user` chooses a password. It works once, within three days."""
    user_key = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("accounts:welcome", args=[user_key, default_token_generator.make_token(user)])


def create_token(user: User, name: str) -> str:
    """Returns the secret, which cannot be read again."""
    secret = KEY_PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def user_of_token(secret: str) -> User | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    token = tokens.filter(digest=_digest(secret)).first()
    if token is None:
        return None
    now = timezone.now()
    if token.last_used is None or now - token.last_used > LAST_USED_PRECISION:
        Token.objects.filter(pk=token.pk).update(last_used=now)
    return token.user


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def _setup_key() -> str:
    return salted_hmac("accounts.setup", "first administrator", algorithm="sha256").hexdigest()[:32]


def _has_admin() -> bool:
    return User.objects.filter(role=Role.ADMIN, is_active=True).exists()


def _lock_team() -> None:
    """Two administrators who demote each other at the same moment must not both succeed."""
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {User._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
