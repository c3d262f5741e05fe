from tenants.experiments.assignment import assigned, expose, record, running, wording

__all__ = ["assigned", "expose", "record", "running", "wording"]
