"""The API's routes for papers."""
