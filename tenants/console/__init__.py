"""The console's frame, and the pages that are not one model's: Today, Week, search.

Start at `site`. Each app adds panels and queues through `registry`, from its `hooks/console.py`. A
model's own pages are in its app's `admin`.
"""
