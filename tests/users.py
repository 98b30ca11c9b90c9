"""One user of each role. Sign one in with `client.force_login(analyst)` or `sign_in(analyst)`."""

import pytest

from apps.accounts.models import User
from apps.accounts.roles import Role


@pytest.fixture
def viewer(db):
    return User.objects.create_user("viewer", role=Role.VIEWER)


@pytest.fixture
def analyst(db):
    return User.objects.create_user("analyst", role=Role.ANALYST)


@pytest.fixture
def admin(db):
    return User.objects.create_user("admin", role=Role.ADMIN)
