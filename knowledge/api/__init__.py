"""The API's routes for collections, search and answers."""
