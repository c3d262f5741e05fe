from tests.knowledge.answering.conftest import philosophy  # noqa: F401
