"""Light and dark colours, and the size of the text."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

THEMES = ("system", "light", "dark")
TEXT_SIZES = range(-2, 9)  # steps of a tenth
_SMALLEST_USUAL_POINTS = 9.5


@dataclass(frozen=True)
class Colours:
    """Orange-red against blue, which stay apart in every common kind of colour-blindness."""

    window: str
    paper: str
    button: str
    ink: str
    muted: str
    grid: str
    attacker: str
    defender: str
    neutral: str
    accent: str
    warning: str  # behind a message
    players: tuple[str, ...]

    def named(self, role: str | int) -> QColor:
        """A field's colour, or the n-th player's."""
        return QColor(self.players[role % len(self.players)] if isinstance(role, int) else getattr(self, role))


LIGHT = Colours(
    window="#f2f1ee",
    paper="#ffffff",
    button="#fafaf8",
    ink="#1c1d20",
    muted="#585b62",
    grid="#dcdbd6",
    attacker="#c03d14",
    defender="#1763ad",
    neutral="#6c6f76",
    accent="#3d4657",
    warning="#fdeab8",
    players=("#00795c", "#8d4bbb", "#8f6400", "#c2327a", "#1c1d20", "#4d7000"),
)
DARK = Colours(
    window="#26282d",
    paper="#191a1e",
    button="#3a3d44",
    ink="#eeeeec",
    muted="#b0b3ba",
    grid="#3a3d44",
    attacker="#ff8e63",
    defender="#6db4f7",
    neutral="#9b9ea6",
    accent="#c3cde0",
    warning="#54421a",
    players=("#4fd1a8", "#cb9df0", "#e8bb4a", "#f58ab9", "#eeeeec", "#a9d15a"),
)


def _is_dark(palette: QPalette) -> bool:
    return palette.window().color().lightness() < 128


def colours(widget: QWidget) -> Colours:
    return DARK if _is_dark(widget.palette()) else LIGHT


def scaled(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * factor)
    font.setBold(bold)
    return font


def em(widget: QWidget, count: float) -> int:
    """A length in line heights, so that it grows with the text."""
    return round(widget.fontMetrics().height() * count)


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.button), QColor(chosen.window))
    for colour, roles in (
        (chosen.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.Link)),
        (chosen.paper, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (chosen.window, (role.AlternateBase,)),
        (chosen.muted, (role.PlaceholderText,)),
        (chosen.accent, (role.Highlight, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor("#85888f"))
    return palette


class Look(QObject):
    """Applies the chosen theme and text size to the whole application."""

    _system: tuple[bool, QFont] | None = None  # as they were before this class changed them

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        Look._system = Look._system or (_is_dark(QApplication.palette()), QApplication.font())
        self._dark_at_start, self._font = Look._system
        self.theme, self.text_size = THEMES[0], 0
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._paint)

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self._paint()

    @Slot()
    def _paint(self) -> None:
        scheme = QGuiApplication.styleHints().colorScheme()
        system = self._dark_at_start if scheme == Qt.ColorScheme.Unknown else scheme == Qt.ColorScheme.Dark
        dark = system if self.theme == "system" else self.theme == "dark"
        QApplication.setPalette(_palette(DARK if dark else LIGHT))

    @property
    def text_scale(self) -> float:
        return 1 + self.text_size / 10

    def set_text_size(self, size: int) -> None:
        self.text_size = min(max(size, TEXT_SIZES[0]), TEXT_SIZES[-1])
        font = QFont(self._font)
        font.setPointSizeF(max(font.pointSizeF(), _SMALLEST_USUAL_POINTS) * self.text_scale)
        QApplication.setFont(font)
