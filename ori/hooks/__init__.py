"""What the project itself registers. See `ori.config.hooks`."""
