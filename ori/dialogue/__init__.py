"""The one conversation engine, shared by phone, browser, SMS, WhatsApp and the widget.

    words -> `readers` -> `commands` -> `trust` -> `flows` -> `effects`, in the channel's `lines`

Start at `engine.step`. It is pure: a host reads the words, steps, and carries out the effects.
"""
