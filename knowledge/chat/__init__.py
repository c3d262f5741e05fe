"""The page on which a reader asks a collection questions. Start at `views`."""
