"""`ori bench`, for the diary and experiments. The product imports nothing from here."""
