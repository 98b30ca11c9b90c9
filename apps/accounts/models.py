from django.contrib.auth.models import AbstractUser
from django.db import models
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from apps.accounts.roles import Role


class User(AbstractUser):
    role = models.SmallIntegerField(_("role"), choices=Role, default=Role.ANALYST)
    reading_language = models.CharField(_("reading language"), max_length=8, default="en")

    @property
    def is_analyst(self) -> bool:
        return self.role >= Role.ANALYST

    @property
    def is_admin(self) -> bool:
        return self.role >= Role.ADMIN


class Token(models.Model):
    """A key to the API with its owner's role. Only its digest is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class SignedInRequest(HttpRequest):
    """The type of a request that has passed the sign-in middleware."""

    user: User
