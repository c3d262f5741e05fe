import pytest

from ori.ops import health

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


def test_a_balancer_probes_by_address_and_keeps_a_server_with_no_voice_worker(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    health.register("voice", lambda: False)

    statuses = [
        client.get(path, headers={"Host": "10.0.0.7:8000"}).status_code
        for path in ("/livez", "/readyz", "/healthz", "/admin/")
    ]

    assert statuses == [200, 200, 503, 400]
