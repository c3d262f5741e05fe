"""What this app adds to the console, the doctor and so on. See `ori.config.hooks`."""
