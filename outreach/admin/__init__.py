from outreach.admin import campaigns, inbox, leads, prospects, setup, texts

__all__ = ["campaigns", "inbox", "leads", "prospects", "setup", "texts"]
