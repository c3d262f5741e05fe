"""The console's pages for making a test call or watching a real one. Start at `consumers`."""
