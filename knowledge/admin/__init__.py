from knowledge.admin import corpus, sources

__all__ = ["corpus", "sources"]
