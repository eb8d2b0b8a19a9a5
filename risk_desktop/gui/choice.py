"""The rules that are chosen in the window."""

from dataclasses import dataclass

from risk_desktop.engine.rules.rules import Edition, Rules


@dataclass(frozen=True)
class Choice:
    edition: Edition
    modifiers: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        """Raises InputError where house rules' modifiers do not go together."""
        return self.edition.rules_with(self.modifiers)

    @property
    def title(self) -> str:
        return ", ".join([self.edition.title, *(self.edition.modifier(name).title for name in self.modifiers)])
