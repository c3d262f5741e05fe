"""`ori bench`, for verdicts and arguments. The product imports nothing from here."""
