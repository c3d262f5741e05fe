"""The chat and call button on a business's own website. Start at `views`, then `replying`."""
