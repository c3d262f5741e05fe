"""A business's address list: loading it, and replacing it whole."""
