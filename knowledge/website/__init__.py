"""Reading a business's own website, to propose its set-up. The owner decides what is kept."""
