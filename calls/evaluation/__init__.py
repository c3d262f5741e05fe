"""How an owner tests Ori: runs of scenarios, model comparisons and disclosure checks."""
