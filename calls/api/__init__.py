"""The API's routes for calls and loads."""
