import pytest
from django.core.cache import cache
from django.core.cache.backends.redis import RedisCache
from django.test import Client

from tenants.accounts import sign_in

RIGHT, HOME, STRANGER = "open sesame", "192.0.2.1", "198.51.100.1"


@pytest.fixture(autouse=True)
def owner(member):
    member.set_password(RIGHT)
    member.save()


def outcome(password, address, username="member"):
    form = {"username": username, "password": password}
    page = Client(REMOTE_ADDR=address).post("/admin/login/", form)
    return "in" if page.status_code == 302 else "barred" if sign_in.TOO_MANY in page.text else "no"


def test_a_guesser_is_barred_even_when_right_and_the_owner_is_not():
    assert [outcome("guess", STRANGER) for _ in range(6)] == ["no"] * 5 + ["barred"]
    assert outcome(RIGHT, STRANGER) == "barred"
    assert outcome(RIGHT, HOME) == "in"


def test_many_networks_bar_an_account_only_where_it_has_never_signed_in(monkeypatch):
    monkeypatch.setattr(sign_in, "AT_AN_ACCOUNT", 3)
    assert outcome(RIGHT, HOME) == "in"
    assert [outcome("guess", f"203.0.113.{n}") for n in range(4)] == ["no"] * 3 + ["barred"]
    assert outcome(RIGHT, STRANGER) == "barred"
    assert outcome(RIGHT, HOME) == "in"


def test_one_network_cannot_try_many_accounts(monkeypatch):
    monkeypatch.setattr(sign_in, "FROM_A_NETWORK", 3)
    tried = [outcome("guess", f"2001:db8::{n}", f"user{n}") for n in range(4)]
    assert tried == ["no"] * 3 + ["barred"]


def test_signing_in_forgives_slips():
    for _ in range(2):
        assert [outcome(each, HOME) for each in ["slip"] * 4 + [RIGHT]] == ["no"] * 4 + ["in"]


def test_every_count_runs_out_and_none_names_anyone():
    outcome("guess", STRANGER)
    redis = cache._cache.get_client()
    keys = redis.keys("*sign-in*")
    assert [0 < redis.ttl(key) <= 15 * 60 for key in keys] == [True] * 3
    assert not any(b"member" in key or STRANGER.encode() in key for key in keys)


def test_guesses_are_counted_without_redis(monkeypatch, tmp_path):
    monkeypatch.setattr(sign_in, "cache", RedisCache(f"unix://{tmp_path}/absent", {}))
    sign_in._while_redis_is_down.clear()
    assert [outcome("guess", STRANGER) for _ in range(6)][-2:] == ["no", "barred"]
    assert outcome(RIGHT, HOME) == "in"
