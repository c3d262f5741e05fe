import json

import pytest
from asgiref.sync import async_to_sync

from referee.discussion import Reply, discuss
from referee.discussion.replying import NOT_FOUND
from tests.knowledge.answering.scripted import scripted


@pytest.fixture
def ask(author, paper, library):
    def ask(question, **options):
        with author.scope():
            return Reply.model_validate(discuss(paper, [library], question, **options).reply)

    return ask


def said(reply):
    return " ".join([*(line.text for line in reply.lines), *(q.quote for q in reply.quotations)])


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Why is claim 2 contradicted?", "The harbour bridge is made of steel."),
        ("Why is claim 1 contradicted?", "Claim 1 is supported"),
        ("what about #3", "does not make it false"),
        ("Explain claim 9", "There is no claim 9. The report has 4."),
        ("What's wrong with my point about wood?", "Claim 2 is contradicted"),
        ("What did you make of my point about gulls?", "Claim 3"),
        ("Is my remark on Olsen right?", "Claim 1 is supported"),
        ("What do you think of my discussion of wood?", "Claim 2 is contradicted"),
        ("What should I fix first?", "1 supported, 1 contradicted, 2 not addressed"),
        ("Where do I begin?", "Start with what the sources contradict."),
        ("Which objections have I not answered?", "too low for tall ships"),
        ("Is my argument any good?", "The sources contradict claim 2."),
        ("Which claims are unsupported?", "2 claims are not addressed."),
        ("How often are verdicts wrong?", "Verdicts can be wrong."),
        ("I disagree about claim 2", "choose Dispute"),
        ("I don't agree with your verdict on wood", "choose Dispute"),
        ("How do I answer the tall ships objection?", "state it and then give your reply"),
        ("Is the argument about wood valid?", "Argument 1 goes from claims 1 and 2 to claim 4."),
        ("Which of my claims are fine?", "Claim 1 is supported"),
        ("What changed?", "This is the first version."),
        ("Who designed the harbour bridge?", "Marta Olsen designed the harbour bridge."),
        ("How do I boil an egg?", NOT_FOUND),
    ],
)
def test_with_no_model_it_answers_from_the_report_and_the_sources(ask, question, expected):
    assert expected in said(ask(question))


def test_a_follow_up_stays_with_the_claim(ask):
    ask("Explain claim 2")
    assert ask("How can I fix it?").claims == [2]


def test_a_models_sentence_is_shown_only_if_the_report_bears_it_out(ask):
    kept = [
        "You wrote that the harbour bridge is made of wood.",
        "However, the harbour bridge is made of steel.",
        "Claim 2 is contradicted.",
    ]
    dropped = [
        "Claim 2 is supported.",
        "Claim 2 is not contradicted.",
        "The harbour bridge is made of wood.",
        "The harbour bridge cost $4,000.",
        "Ingrid Vale designed the harbour bridge.",
        "As an AI language model, I think the harbour bridge is made of steel.",
    ]
    with scripted(" ".join([*dropped, *kept])) as (chat, server):
        reply = ask("Compare claims 1 and 2", chat=chat)
    assert reply.prose == kept
    assert "Claim 2 is contradicted" in said(reply)
    assert "made of wood" in str(server.requests[0].body)


def test_the_page_streams_a_reply_and_keeps_it(signed_in, paper):
    async def read(response):
        return [json.loads(line) async for line in response.streaming_content]

    url = paper.get_absolute_url()
    first, last = async_to_sync(read)(signed_in.post(f"{url}questions/", {"text": "claim 2?"}))
    assert (first["done"], last["done"]) == (False, True)
    assert "made of steel" in last["html"]
    assert "made of steel" in signed_in.get(f"{url}discuss/").text
    assert signed_in.post(f"{url}questions/", {"text": "x" * 1001}).status_code == 400
