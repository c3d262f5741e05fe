"""The models that read and write text, and the files that they are loaded from.

`chat` is the client for chat models. `embeddings` and `cross_encoders` run small local ones. Speech
models are in `calls.speech`.
"""
