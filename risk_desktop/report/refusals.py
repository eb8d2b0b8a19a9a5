"""A refusal in two parts, for a window that shows the fix first."""

import re

_CAUSE_AND_FIX = re.compile(r'((?:"[^"]*"|[^"])*): ([^"].*)')  # at the last colon that is outside quotes


def cause_and_fix(refusal: str) -> tuple[str, str]:
    """Refusals read "cause: fix." One that names no fix is given whole, as the second part."""
    found = _CAUSE_AND_FIX.fullmatch(refusal)
    if not found and (two := re.fullmatch(r"(.*\.) (Use .*)", refusal)):
        return two[1], two[2]
    return (f"{found[1]}.", found[2][0].upper() + found[2][1:]) if found else ("", refusal)
