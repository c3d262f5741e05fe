"""A chat model on this machine, served by llama.cpp."""
