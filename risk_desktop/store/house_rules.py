"""The house rules in the player's data folder."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

import tomli_w

from risk_desktop.engine.limits import InputError, one_line, quoted
from risk_desktop.engine.rules.editions import editions
from risk_desktop.engine.rules.file_format import edition_document, parse_edition, read_edition
from risk_desktop.engine.rules.file_section import plain_name
from risk_desktop.engine.rules.rules import Edition
from risk_desktop.language import _
from risk_desktop.store.files import unused_path, writing
from risk_desktop.store.settings import Settings, stored

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


class NameTakenError(InputError):
    """Saving would replace other house rules, which the player must agree to first."""


@dataclass(frozen=True)
class SavedRules:
    """What a folder of house rules held when it was read."""

    folder: Path
    paths: dict[Edition, Path]
    problems: list[str]  # one for each file that could not be used

    @staticmethod
    def read(data_folder: Path) -> "SavedRules":
        folder = data_folder / "rules"
        paths: dict[Edition, Path] = {}
        problems = []
        try:
            files = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".toml")
        except OSError:
            files = []
        taken = {edition.name for edition in editions()}
        for path in files:
            try:
                edition = read_edition(path)
            except InputError as error:
                problems.append(str(error))
                continue
            while edition.name in taken:  # a copy of a shipped file must not hide the edition, nor be hidden
                edition = replace(edition, name=f"house-{edition.name}", title=f"{edition.title[:50]} (house)")
            taken.add(edition.name)
            paths[edition] = path
        return SavedRules(folder, paths, problems)

    @property
    def editions(self) -> list[Edition]:
        return sorted(self.paths, key=lambda edition: edition.title.casefold())

    def save(self, edition: Edition, *, replacing: bool = False) -> Path:
        """Keep the rules under their title. No file is overwritten but the one that holds that title."""
        name = plain_name(edition.title)
        if not name:
            raise InputError(_("House rules need a name."), _("Type one."))
        if any(name in (shipped.name, plain_name(shipped.title)) for shipped in editions()):
            raise InputError(
                _("{name} is the name of an edition.", name=quoted(edition.title)), _("Choose another name.")
            )
        path = next((path for kept, path in self.paths.items() if plain_name(kept.title) == name), None)
        if path and not replacing:
            raise NameTakenError(_("There are already house rules called {name}.", name=quoted(edition.title)))
        if path is None or not _is_sound(path):
            path = unused_path(self.folder / file_name(edition))
        export(edition, path, make_folder=True)
        return path

    def delete(self, edition: Edition) -> None:
        path = self.paths[edition]
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            cause = _("Cannot delete {file} ({reason}).", file=one_line(path), reason=error.strerror)
            raise InputError(cause, _("Remove it by hand.")) from error


def chosen_edition(data_folder: Path, otherwise: Edition | None = None) -> Edition:
    """The one that was chosen last in the window's bar, if it is still there."""
    name = stored(Settings(data_folder).values, "rules", "")
    known = *editions(), *SavedRules.read(data_folder).editions
    return next((each for each in known if each.name == name), otherwise or known[0])


def _is_sound(path: Path) -> bool:
    try:
        read_edition(path)
    except InputError:
        return False
    return True


def file_name(edition: Edition) -> str:
    """A name that is safe on every system, whatever the title."""
    stem = plain_name(re.sub(r"\W", " ", edition.title))[:40] or "house-rules"
    return f"{stem}-rules.toml" if _WINDOWS_DEVICES.fullmatch(stem) else f"{stem}.toml"


def export(edition: Edition, path: Path, *, make_folder: bool = False) -> None:
    data = tomli_w.dumps(edition_document(edition)).encode(errors="replace")
    parse_edition(data, edition.name)  # never write what could not be read back
    with writing(path, make_folder=make_folder) as file:
        file.write(data)
