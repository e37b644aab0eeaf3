"""The federation's colour and logo."""

import re
from io import BytesIO

from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from federation.acts import ActError

MAX_LOGO_BYTES, MAX_LOGO_PIXELS_A_SIDE = 2 * 2**20, 4000
STORED_SIZE = (480, 160)
# Measured against white. WCAG AA's 4.5 must also hold for links on the slightly darker tinted notes.
LEAST_CONTRAST = 5.5


def check_colour(colour: str) -> None:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ActError(_("Write the colour like #17493f."))
    channels = (byte / 255 for byte in bytes.fromhex(colour.removeprefix("#")))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue  # as WCAG defines it
    if 1.05 / (luminance + 0.05) < LEAST_CONTRAST:
        raise ActError(_("This colour is too light for text to be read easily. Choose a darker one."))


def as_logo(data: bytes) -> bytes:
    """Redraw the picture as a small PNG, so that nothing else in the file is published."""
    if len(data) > MAX_LOGO_BYTES:
        raise ActError(_("The logo can be at most 2 MB."))
    too_large = _("The logo can be at most %(side)s pixels wide and high.") % {"side": MAX_LOGO_PIXELS_A_SIDE}
    try:
        image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
        if max(image.size) > MAX_LOGO_PIXELS_A_SIDE:
            raise ActError(too_large)
        logo = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise ActError(too_large) from None
    except (OSError, ValueError, SyntaxError):
        raise ActError(_("The logo must be a PNG, JPEG or WebP picture.")) from None
    logo.thumbnail(STORED_SIZE)
    logo.info.clear()
    logo.save(png := BytesIO(), "PNG")
    return png.getvalue()
