from itertools import count

from knowledge.answering.agent import MAX_STEPS
from knowledge.answering.ask import answer
from knowledge.answering.records import Reply
from tests.knowledge.answering.scripted import scripted

ESCAPE = "Which objection is rule utilitarianism meant to escape?"
DONE = {"tool": "answer_directly"}


def last_told(request):
    return request.body["messages"][-1]["content"]


def test_a_reference_is_followed_and_what_it_leads_to_is_cited(philosophy):
    follow = {"tool": "follow_reference", "passage": 1, "text": "section 3.1"}
    prose = "One objection to utilitarianism is that it can require injustice."
    with scripted(follow, DONE, prose) as (chat, server):
        reply = Reply.of(answer([philosophy], ESCAPE, chat=chat))
    assert "framing an innocent person" in last_told(server.requests[1])
    assert [move.tool for move in reply.trace] == ["follow_reference", "answer_directly"]
    assert reply.trace[0].found[0].section.endswith("3.1 Justice")
    assert reply.answer == f"{prose} [1]"
    assert reply.citations[0].section.endswith("3.1 Justice")


def test_each_tool_reads_and_a_mistake_is_explained_to_the_model(philosophy):
    script = [
        {"tool": "read_section", "passage": 1, "text": "9"},
        {"tool": "read_section", "passage": 1, "text": "Demandingness"},
        {"tool": "find_similar", "passage": 99},
        {"tool": "find_similar", "passage": 1},
        {"tool": "search", "text": "Who founded Stoicism?"},
        "",
    ]
    with scripted(*script) as (chat, server):
        missing, section, stray, similar, search = answer([philosophy], ESCAPE, chat=chat).steps
    assert "3.2 Demandingness" in missing.note == last_told(server.requests[1])
    assert "asks too much" in section.found[0].text
    assert "must be from 1 to" in stray.note
    assert "kant.md" in [each.document.key for each in similar.found]
    assert search.found[0].document.key == "stoicism.md"


def test_the_loop_ends_at_its_limit_on_a_repeat_or_on_an_unknown_tool(philosophy):
    numbers = count(20)
    scripts = [
        (lambda _: {"tool": "find_similar", "passage": next(numbers)}, MAX_STEPS),
        ({"tool": "search", "text": "eggs"}, 1),
        ({"tool": "delete_document", "passage": 1}, 0),
    ]
    for step, taken in scripts:
        with scripted(step) as (chat, _):
            result = answer([philosophy], ESCAPE, chat=chat)
        assert len(result.steps) == taken
        assert not result.refused


def test_steps_that_find_nothing_do_not_overturn_a_refusal(philosophy):
    with scripted(DONE, "Zeno of Citium founded Stoicism [1].") as (chat, server):
        assert answer([philosophy], "Who founded Stoicism in Rome in 1900?", chat=chat).refused
    assert len(server.requests) == 1
