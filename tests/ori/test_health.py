import pytest

from ori import health

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def only_the_stores(monkeypatch):
    checks = {name: health._checks[name] for name in ("database", "redis")}
    monkeypatch.setattr(health, "_checks", checks)


def test_healthy_with_the_database_and_redis(client):
    response = client.get("/healthz")

    assert response.status_code == 200
    assert response.json() == {"ok": True, "checks": {"database": True, "redis": True}}


@pytest.mark.parametrize("check", [lambda: False, lambda: 1 / 0], ids=["says no", "raises"])
def test_one_failing_check_is_named_and_makes_it_unhealthy(client, check):
    health.register("voice", check)

    response = client.get("/healthz")

    assert response.status_code == 503
    assert response.json()["checks"] == {"database": True, "redis": True, "voice": False}
