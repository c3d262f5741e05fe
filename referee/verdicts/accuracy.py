"""How often verdicts are wrong, as `ori bench verdicts` measured it with the local models."""

# Of the claims given each verdict, the share for which it was wrong.
WRONG: dict[str, float] = {}

SUMMARY = "Verdicts are a model's, and can be wrong. Read the quotation before you rely on one."
