"""Texts that Ori starts itself: confirmations, reminders and word to dispatch."""
