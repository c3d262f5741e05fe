import pytest


@pytest.mark.parametrize("day", ["0", "1798156800", "-1.9e-57", "1e-3"])
def test_a_number_is_not_a_day(api, day):
    assert api.get("/api/v1/availability", {"day": day}).status_code == 422
