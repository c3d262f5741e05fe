"""Every call, by phone or from a browser.

A call arrives in `telephony`, is heard and spoken in `voice`, and is decided in `conversation`.
"""
