"""A scratch Ori and the phones that ring it, for the voice benchmarks and the end-to-end tests."""
