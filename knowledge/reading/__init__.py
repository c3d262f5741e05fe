"""A file of any format as sections and facts, with no database. Start at `formats`."""
