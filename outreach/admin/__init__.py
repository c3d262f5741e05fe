from outreach.admin import campaigns, customers, inbox, leads, prospects, setup, texts

__all__ = ["campaigns", "customers", "inbox", "leads", "prospects", "setup", "texts"]
