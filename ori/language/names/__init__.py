"""People's names, said or spelled. Start at `parsing`."""
