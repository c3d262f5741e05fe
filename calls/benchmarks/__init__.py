"""`ori bench`, for calls. The product imports nothing from here."""
