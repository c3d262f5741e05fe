from knowledge.admin import chat, corpus, sources

__all__ = ["chat", "corpus", "sources"]
