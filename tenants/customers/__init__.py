"""A business's customers: finding one by their number, and merging two."""
