"""Routes for texts and for prospects."""
