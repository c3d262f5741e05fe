"""Export, erasure and retention. Each app declares what it holds in its own `privacy.py`."""
