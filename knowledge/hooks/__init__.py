"""What this app adds to the console, the demo and so on. See `ori.config.hooks`."""
