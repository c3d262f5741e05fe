"""How an owner tests Ori: saved scenarios, runs of them, and model comparisons."""
