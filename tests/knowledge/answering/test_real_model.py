import pytest

from knowledge.answering.ask import answer
from knowledge.answering.grounding import is_supported
from ori.ml.chat import ChatClient, Endpoint


@pytest.mark.slow
@pytest.mark.smoke
def test_whatever_a_small_model_writes_the_answer_is_cited_and_supported(
    philosophy, local_model_url
):
    chat = ChatClient([Endpoint(local_model_url, "local")])
    result = answer([philosophy], "Who founded Stoicism?", chat=chat)
    assert result.dropped or not result.statements[0].is_quote, "The model wrote nothing."
    assert {each.passage.document.key for each in result.citations} == {"stoicism.md"}
    for statement in result.statements:
        sources = [each.passage.indexed_text for each in statement.citations]
        assert statement.text in sources[0] or is_supported(statement.text, sources)
