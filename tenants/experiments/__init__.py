"""A/B experiments. `assignment` gives each person a variant, and `results` judges them."""

from tenants.experiments.assignment import assigned, expose, pseudonyms, record, running, wording

__all__ = ["assigned", "expose", "pseudonyms", "record", "running", "wording"]
