"""Text from the bytes of a file that a player wrote or brought."""

import re
import unicodedata

from risk_desktop.engine.limits import InputError
from risk_desktop.language import _

# A free guess garbles Western files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def decoded(data: bytes, *more_encodings: str) -> str:
    import chardet  # here, as it is slow to load and the shipped files do not need it

    encodings = (*_ENCODINGS, *more_encodings)
    encoding = chardet.detect(data, include_encodings=encodings, max_bytes=len(data) + 1)["encoding"]
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeError as error:
        raise InputError(_("It is not text."), _("Save it as plain text in UTF-8.")) from error
    # In pieces, as the time to compose a run of accents grows with its square.
    return re.sub(r".?[^\0-\x7f]{1,200}", lambda piece: unicodedata.normalize("NFC", piece[0]), text)
