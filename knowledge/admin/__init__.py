from knowledge.admin import chat, corpus, sources, unanswered

__all__ = ["chat", "corpus", "sources", "unanswered"]
