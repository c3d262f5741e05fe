"""The programs that Ori installs and runs for itself. Nothing here imports Django."""
