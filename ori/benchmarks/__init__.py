"""`ori bench`, for the parsers. The product imports nothing from here."""
