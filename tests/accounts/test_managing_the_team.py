import pytest
from django.test import Client

from apps.accounts.models import Token, User
from apps.accounts.roles import Role
from apps.accounts.services import create_token, user_of_token

PASSWORD = "quiet morning paper"


@pytest.fixture(autouse=True)
def signed_in(client, admin, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    client.force_login(admin)


def test_a_colleague_chooses_a_password_through_a_link_that_works_once(client):
    link = client.post("/team/add/", {"username": "wen", "role": Role.VIEWER}).context["secret"]
    colleague = Client()
    form = colleague.get(link).url
    assert colleague.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD}).url == "/"
    assert colleague.get("/account/").context["user"].role == Role.VIEWER
    assert User.objects.get(username="wen").check_password(PASSWORD)
    assert "no longer works" in Client().get(link).text


def test_names_differ_by_more_than_case(client):
    assert "already has this name" in client.post("/team/add/", {"username": "ADMIN", "role": 1}).text


@pytest.mark.parametrize("change", [{"role": Role.ANALYST, "active": "on"}, {"role": Role.ADMIN}])
def test_the_last_administrator_stays(client, admin, change):
    answer = client.post(f"/team/{admin.pk}/access/", change, headers={"HX-Request": "true"})
    admin.refresh_from_db()
    assert admin.is_admin
    assert admin.is_active
    assert "needs an administrator" in answer["HX-Trigger"]


def test_barring_someone_ends_their_session_and_tokens(client, analyst):
    theirs = Client()
    theirs.force_login(analyst)
    secret = create_token(analyst, "script")
    client.post(f"/team/{analyst.pk}/access/", {"role": Role.ANALYST})
    assert theirs.get("/account/").status_code == 302
    assert user_of_token(secret) is None


def test_a_token_is_shown_once_and_can_be_revoked(client, admin):
    secret = client.post("/account/tokens/new/", {"name": "nightly"}).context["secret"]
    assert user_of_token(secret) == admin
    assert secret not in client.get("/account/").text + str(Token.objects.values().get())
    client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert user_of_token(secret) is None


def test_nobody_revokes_anothers_token(client, analyst):
    secret = create_token(analyst, "script")
    assert client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/").status_code == 404
    assert user_of_token(secret) == analyst
