from tenants.experiments.assignment import assigned, expose, pseudonym, record, running, wording

__all__ = ["assigned", "expose", "pseudonym", "record", "running", "wording"]
