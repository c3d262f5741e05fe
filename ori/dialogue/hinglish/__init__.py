"""Learned readers of what a transporter means, in Roman or Devanagari script."""
