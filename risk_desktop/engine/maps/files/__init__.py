"""Reading the `.map` files of Domination and Conquest, as people really save them."""

from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.files import conquest, domination
from risk_desktop.engine.maps.files.lines import sections
from risk_desktop.engine.maps.map import Map
from risk_desktop.engine.text_files import decoded

LARGEST_FILE = 1024 * 1024


def parse_map(data: bytes, name: str) -> Map:
    """The map in a file of either format. A refusal is the end of a sentence that begins by naming the file."""
    if len(data) > LARGEST_FILE:
        raise InputError("it is larger than 1 MB: check that it is a map file, or shorten it.")
    parts = sections(decoded(data))
    if "countries" in parts:
        return domination.read(parts, name)
    if "territories" in parts:
        return conquest.read(parts, name)
    raise InputError("it has no [countries] or [Territories] section: choose a map file of Domination or Conquest.")
