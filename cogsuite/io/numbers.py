"""Read numbers and coordinates as people type them."""

import math
import re

_DECIMAL = r"\d+(?:[.,]\d+)?"
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_SEXAGESIMAL = re.compile(
    rf"([-+]?)(\d+) ?[°º] ?({_DECIMAL}) ?['′’]? ?(?:({_DECIMAL}) ?(?:[\"″”]|''|′′))?"
)
_HEMISPHERES = {"latitude": ("N", "S"), "longitude": ("E", "W")}


def parse_number(text: str) -> float | None:
    """Return the number that a text gives with a decimal point or comma, or else None."""
    text = text.replace("−", "-")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", "."))
    return number if math.isfinite(number) else None


def parse_degrees(text: str, axis: str) -> float | None:
    """Return a "latitude" or "longitude" in decimal degrees, or None if the text is not one.

    The text may have minutes and seconds, and a letter for the hemisphere in place of a sign.
    Whether the place is on the earth is for the caller to check.

    >>> parse_degrees("21°30′S", "latitude"), parse_degrees("-175,2", "longitude")
    (-21.5, -175.2)
    """
    positive, negative = _HEMISPHERES[axis]
    text = text.replace("−", "-").upper().strip()
    bare = text.strip(f"{positive}{negative} ")
    if len(re.findall(f"^[-+]|[{positive}{negative}]", text)) > 1 and bare != text:
        return None
    degrees = parse_number(bare.rstrip("°º "))
    if parts := _SEXAGESIMAL.fullmatch(bare):
        minutes, seconds = (parse_number(part or "0") or 0 for part in parts.groups()[2:])
        if max(minutes, seconds) < 60:
            degrees = round(int(parts[2]) + minutes / 60 + seconds / 3600, 6)
            degrees *= -1 if parts[1] == "-" else 1
    return -abs(degrees) if degrees and negative in text else degrees
