"""The help page in the player's language.

Each line of resources/help.md is one message in the catalogues, without the Markdown that begins it. So a line that
changes shows up as untranslated. Keys stand between <kbd> tags, in English, and are shown as the system names them.
"""

import re
from collections.abc import Callable

from risk_desktop.language import pgettext
from risk_desktop.resource_folder import RESOURCES

CONTEXT = "help"
FILE = RESOURCES / "help.md"
KEYS = re.compile(r"<kbd>(.*?)</kbd>")
_LINE = re.compile(r"^(#+ |- |)(.+)$", re.MULTILINE)


def messages() -> list[str]:
    return [line[2] for line in _LINE.finditer(FILE.read_text("utf-8"))]


def markdown(key_name: Callable[[str], str]) -> str:
    page = _LINE.sub(lambda line: line[1] + pgettext(CONTEXT, line[2]), FILE.read_text("utf-8"))
    return KEYS.sub(lambda keys: f"**{key_name(keys[1])}**", page)
