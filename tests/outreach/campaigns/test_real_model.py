"""A small real model writes badly, and none of that reaches a prospect."""

import pytest

from ori.language.gate import check
from outreach.campaigns import drafters, hook, picker, sales
from outreach.campaigns.agent import brief_for
from outreach.models import Pitch
from tenants.business.chat import chat_for
from tests.local_model import local_model_url  # noqa: F401
from tests.outreach.campaigns.launching import DANA, draft

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def real_model(local_model_url, settings, monkeypatch):  # noqa: F811
    settings.ORI_CHAT_URL, settings.ORI_CHAT_MODEL = local_model_url, "local"
    for step in (hook, drafters, picker, sales):
        monkeypatch.setattr(step, "DEADLINE_S", 90)


def test_every_step_runs_and_code_has_the_last_word(campaign, facts):
    draft(campaign, DANA)
    pitch = Pitch.objects.get()
    decision = sales.decide("How much is it?", brief_for(campaign), chat_for(campaign.tenant))
    print(pitch.drafts, decision)

    assert any(each["by_model"] or each["refused"] for each in pitch.drafts)
    assert pitch.stage == "ready" and "you're a family business" in pitch.opener.casefold()
    assert "draft" in dict(decision.trace)
    assert check(decision.text, ["A five-page website costs $2,400."]).ok
