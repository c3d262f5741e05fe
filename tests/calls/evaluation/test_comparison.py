import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from calls.evaluation import background
from calls.models import Comparison
from tenants.business.spend import spent_today
from tests.calls.evaluation.conftest import BOOKING
from tests.standins.chat import ChatServer


def saying(lead_in):
    return lambda body: lead_in + body["messages"][-1]["content"].rpartition("Line: ")[2]


def likes_lovely(body):
    first, _ = body["messages"][-1]["content"].splitlines()
    return (
        {"better": "A" if "Lovely" in first else "B"} if "Lovely" in str(body) else {"better": "A"}
    )


def compare(*options):
    out = StringIO()
    call_command("compare_models", "--tenant=demo-plumbing", "--json", *options, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_models_are_ranked_by_a_judge_who_sees_no_names(plumbing, make_call, add_model):
    make_call(*BOOKING, channel="typed")
    with (
        ChatServer(saying("That's $40. ")) as liar,
        ChatServer(saying("Right. ")) as plain,
        ChatServer(saying("Lovely. ")) as warm,
        ChatServer(lambda body: likes_lovely(body) if "response_format" in body else "") as judge,
    ):
        for name, server in (("liar", liar), ("plain", plain), ("judge", judge)):
            add_model(server, name, input_price=0, output_price=0)
        add_model(warm, "warm", is_active=False)
        ranking = compare("--judge=judge")
    figures = {each["model"]: (each["quality"], each["refused"]) for each in ranking}
    # A judge who always says "A" favours nobody, as it sees each pair in both orders.
    assert figures == {"warm": (1, 0), "plain": (0.5, 0), "liar": (0, 2), "judge": (0, 0)}
    assert [each["model"] for each in ranking[:2]] == ["warm", "plain"]
    assert ranking[0]["dollars_a_call"] == float(spent_today(plumbing)) == 0.00018
    seen = json.dumps([request.body["messages"] for request in judge.requests])
    assert not any(word in seen for word in ("plain", "liar", "Dana", "Maple"))


def test_a_comparison_says_what_it_lacks(plumbing, add_model):
    with pytest.raises(CommandError, match="no model to compare"):
        compare()
    with ChatServer() as server, pytest.raises(CommandError, match="No stored call"):
        add_model(server)
        compare()


def test_a_comparison_from_the_console(client, member, plumbing, make_call, add_model):
    client.force_login(member)
    with ChatServer(saying("Right. ")) as server:
        add_model(server, "only")
        make_call(*BOOKING)
        form = {"tenant": plumbing.pk, "calls": 5}
        url = client.post(reverse("admin:calls_comparison_add"), form).url
        background.compare_models(plumbing.pk, Comparison.objects.get().pk)
    page = client.get(url).text
    assert "only ranks first" in page and "Not judged" in page
