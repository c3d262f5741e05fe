from calls.models import Emergency, Exchange
from tests.calls.widget.visitors import Visitor


def test_without_redis_a_visitor_is_told_to_get_safe_and_to_phone(bare, settings, tmp_path):
    settings.CACHES = {
        "default": {**settings.CACHES["default"], "LOCATION": f"unix://{tmp_path}/gone"}
    }

    answer = Visitor(bare).post("say/", text="I can smell gas in the kitchen")

    assert answer.status_code == 503
    assert "911" in answer.json()["error"] and "416-555-0100" in answer.json()["error"]
    assert not Exchange.objects.exists()
    assert "smell gas" in Emergency.objects.get().summary
