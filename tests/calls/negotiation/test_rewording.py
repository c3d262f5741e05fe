import pytest

from tests.calls.negotiation.calls import Call


@pytest.mark.parametrize("added", ["लोड आपका है।", "आगे और काम मिलेगा।", "मालिक से बात हो गई।"])
def test_an_offer_that_says_more_than_the_written_one_gives_way_to_it(added):
    call = Call("50 hazaar", model=lambda request: f"{added} {{rate}} में चलेगा?")
    assert call.effects[-2].rule == "says_more"
    assert call.said == Call("50 hazaar").said
