"""A checked paper's findings, for a page or a file. Start at `contents`."""
