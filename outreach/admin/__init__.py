from outreach.admin import campaigns, prospects, texts

__all__ = ["campaigns", "prospects", "texts"]
