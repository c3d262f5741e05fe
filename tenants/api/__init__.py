"""What every app's routes share, and this app's own."""
