"""`ori bench`, for search and answers. The product imports nothing from here."""
