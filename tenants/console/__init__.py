"""The console's pages that span apps. Each app adds to them from its own `console.py`."""
