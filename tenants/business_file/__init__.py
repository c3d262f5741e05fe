"""A business's settings as one YAML file, read through the console's own forms."""
