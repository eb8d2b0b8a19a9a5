"""Text from the bytes of a file that a player wrote or brought."""

import math
import re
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
_PLAIN = re.compile(r"[ -~]")


def decoded(data: bytes) -> str:
    import charset_normalizer  # here, as it is slow to load and the shipped files do not need it

    readings = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # Its own ranking garbles a short file with an odd sign in it. Our formats are mostly plain letters.
    best = max(readings, key=lambda each: len(_PLAIN.findall(str(each))) / (len(str(each)) or 1), default=None)
    if best is None:
        raise InputError("it is not text: save it as plain text in UTF-8.")
    # In pieces, as the time to compose a run of accents grows with its square.
    return re.sub(r".?[^\0-\x7f]{1,200}", lambda piece: unicodedata.normalize("NFC", piece[0]), str(best))
