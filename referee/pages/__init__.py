"""The pages that an author uses. Start at `papers`."""
