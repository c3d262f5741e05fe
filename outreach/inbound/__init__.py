"""Texts that arrive, and Ori's replies to them.

A text goes from `webhooks` to `receiving`, and then through `replying` to the `assistant`.
"""
