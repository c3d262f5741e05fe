"""The carriers' side of a call: webhooks, transfers, voicemail and dialling out.

Start at `webhooks`, then `switchboard`.
"""
