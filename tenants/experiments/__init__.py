from tenants.experiments.assignment import assigned, expose, pseudonyms, record, running, wording

__all__ = ["assigned", "expose", "pseudonyms", "record", "running", "wording"]
