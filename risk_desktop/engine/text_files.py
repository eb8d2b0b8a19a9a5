"""Text from the bytes of a file that a player wrote or brought."""

import unicodedata

from risk_desktop.engine.limits import InputError

_ENCODINGS = [
    "utf_8",
    "utf_16",
    "utf_16_le",
    "utf_16_be",
    "utf_32",
    "cp1252",
]  # a free guess garbles German


def decoded(data: bytes) -> str:
    import charset_normalizer  # here, as it is slow to load and the shipped files do not need it

    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None:
        raise InputError("it is not text: save it as plain text in UTF-8.")
    return unicodedata.normalize("NFC", str(best))
