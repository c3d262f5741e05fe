"""The tag that a business pastes into its pages, and the colours that go with its own."""

from django.conf import settings
from django.templatetags.static import static

from calls.models import Widget

# The relative luminance at which black and white contrast equally, by WCAG's formula.
MIDDLE_GREY = 0.179


def script_tag(widget: Widget) -> str:
    source = settings.ORI_PUBLIC_URL + static("embed/ori.js")
    return f'<script src="{source}" data-widget="{widget.key}" async></script>'


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on this colour."""
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (byte / 255 for byte in bytes.fromhex(colour[1:]))
    )
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > MIDDLE_GREY else "#ffffff"
