"""One side of the scoreboard: who it is, the armies on its territory, and its modifiers."""

from functools import partial

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QSizePolicy, QVBoxLayout, QWidget

from risk_desktop.game.players import UNNAMED
from risk_desktop.game.table import Action, Table
from risk_desktop.gui.motion import Motion
from risk_desktop.gui.tabs.table.actions import Actions
from risk_desktop.gui.tabs.table.key_button import KeyButton
from risk_desktop.gui.tabs.table.player_bar import Role, role_of
from risk_desktop.gui.theme import TOUCH, Radius, Space, Text, colours, em, scaled, set_text
from risk_desktop.gui.widgets.buttons import Button, Symbol, SymbolButton, draw_panel
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.die import draw_number
from risk_desktop.gui.widgets.labels import FittedLabel, without_mnemonic
from risk_desktop.report import table_words
from risk_desktop.report.numbers import whole

_FLOAT_MS = 700
_LARGEST_COUNT = 190  # pixels


class Count(QAbstractButton):
    """The big number. A bar under it shows that digits go here."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.armies, self.marked = 0, False
        self.role: Role = "ink"
        self._lost, self._float = 0, Motion(self, _FLOAT_MS, QEasingCurve.Type.OutQuad)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def put(self, armies: int) -> None:
        if armies != self.armies:
            self.armies = armies
            self.setAccessibleDescription(whole(armies))
            self.update()

    def mark(self, marked: bool) -> None:
        if marked != self.marked:
            self.marked = marked
            self.update()

    def float_off(self, lost: int) -> None:
        if lost:
            self._lost = lost
            self._float.play()

    def minimumSizeHint(self) -> QSize:
        return QSize(em(self, 4), max(TOUCH, em(self, 2)))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, text, font = colours(self), whole(self.armies), QFont(self.font())
        font.setBold(True)
        font.setPixelSize(100)
        wide = max(QFontMetricsF(font).horizontalAdvance(each) for each in (text, "00")) / 100
        size = min(self.height() * 0.9, (self.width() - Space.APART) / wide, _LARGEST_COUNT)
        centre = QRectF(self.rect()).center() - QPointF(0, size * 0.04)
        with QPainter(self) as painter:
            draw_number(painter, QRectF(centre, centre), text, palette.named("ink"), size)
            if self.marked:
                bar = QRectF(centre.x() - size * 0.4, centre.y() + size * 0.46, size * 0.8, max(size / 24, 3))
                draw_panel(painter, bar, bar.height() / 2, palette.named(self.role), None)
            if (progress := self._float.progress) < 1:
                painter.setOpacity(1 - progress**3)
                across = min(size * (wide / 2 + 0.25), self.width() / 2 - size * 0.3)
                place = centre + QPointF(across, size * (0.15 - 0.45 * progress))
                loss = f"\u2212{whole(self._lost)}"
                draw_number(painter, QRectF(place, place), loss, palette.named(self.role), size * 0.3)


class _Heading(Button):
    """A band in the player's colour, with the territory if it is known. Its menu picks the player."""

    def __init__(self, name: str) -> None:
        super().__init__("")
        self.title = self.territory = ""
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        set_text(self, Text.LARGE, bold=True)

    def put(self, title: str, territory: str, role: Role) -> None:
        if (title, territory, role) != (self.title, self.territory, self.role):
            self.title, self.territory, self.role = title, territory, role
            self.setAccessibleDescription(f"{title} {territory}".strip())
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, max(super().sizeHint().height(), em(self, 2)))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, box = colours(self), QRectF(self.rect())
        with QPainter(self) as painter:
            draw_panel(painter, box.adjusted(0, 0, 0, Radius.CARD), Radius.CARD, palette.named(self.role), None)
            painter.setPen(palette.named("paper"))
            box.adjust(Space.NEAR, 0, -Space.NEAR, 0)
            lines = [(self.title, self.font())] + [(self.territory, scaled(self.font(), 0.8))] * bool(self.territory)
            top = (box.height() - sum(QFontMetricsF(font).height() for _, font in lines)) / 2
            for text, font in lines:
                metrics = QFontMetricsF(font)
                painter.setFont(font)
                text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
                painter.drawText(
                    QRectF(box.left(), top, box.width(), metrics.height()), Qt.AlignmentFlag.AlignCenter, text
                )
                top += metrics.height()


class SideCard(QWidget):
    wrong_player = Signal()

    def __init__(self, side: int, actions: Actions) -> None:
        super().__init__()
        self._side, self._actions = side, actions
        whose = f"{UNNAMED[side]}'s"
        self.heading, self.count = _Heading(f"{whose} name"), Count(f"{whose} armies")
        self.heading.clicked.connect(self._offer_players)
        self.count.clicked.connect(lambda: actions.open_keypad(side))
        self.minus = SymbolButton(Symbol.MINUS, f"{whose} armies: one fewer", partial(actions.step, side, -1))
        self.plus = SymbolButton(Symbol.PLUS, f"{whose} armies: one more", partial(actions.step, side, 1))
        self.caption = FittedLabel(muted=True)
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.chips = ModifierChips("defender" if side else "attacker")
        self.extremes = [  # of the armies that may move in; they stand in place of the caption
            KeyButton(text, key, partial(actions.move_in_extreme, place))
            for text, key, place in (("Min", "Home", 0), ("Max", "End", -1))
            if side
        ]
        self.menu = QMenu(self)
        self.setMinimumWidth(4 * TOUCH + 3 * Space.TIGHT + 2 * Space.NEAR)
        steps = QHBoxLayout()
        steps.setSpacing(Space.TIGHT)
        for each in (self.minus, self.plus):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setAutoRepeat(True)
        steps.addWidget(self.minus)
        steps.addWidget(self.caption, 1)
        for extreme in self.extremes:
            extreme.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # or the card would widen
            steps.addWidget(extreme, 1)
        steps.addWidget(self.plus)
        body = QVBoxLayout()
        body.setContentsMargins(Space.NEAR, 0, Space.NEAR, Space.NEAR)
        body.setSpacing(Space.TIGHT)
        body.addWidget(self.count, 1)
        body.addLayout(steps)
        self._chip_room = QWidget()
        self.chips.setParent(self._chip_room)  # in no layout, or the tab would scroll before its counts shrank
        body.addWidget(self._chip_room)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.heading)
        column.addLayout(body, 1)

    @property
    def chips_height(self) -> int:
        return self.chips.heightForWidth(self.width() - 2 * Space.NEAR) if self.chips.chips else 0

    def keep_room_for_chips(self, height: int) -> None:
        self._chip_room.setFixedHeight(height)
        self._chip_room.setVisible(height > 0)
        self.chips.resize(self.width() - 2 * Space.NEAR, self.chips_height)

    def show_table(self, table: Table) -> None:
        battle, side, terms = table.battle, self._side, table.terms_ahead
        role = role_of(battle.players[0 if battle.conquered else side], table.game.players)
        self.heading.put(table_words.side_title(battle, side), battle.territories[side], role)
        self.count.role = role
        self.count.update()
        self.count.put(battle.on_the_board[side])
        self.caption.setText(table_words.side_caption(battle, side))
        has_choice = bool(side) and len(battle.may_move_in) > 1
        self.caption.setVisible(not has_choice)
        for each in self.extremes:
            each.setVisible(has_choice)
        free = Action.SET_UP in table.legal
        fewer, more = battle.on_the_board[side] > 1, True
        if battle.conquered:
            may_move_more, may_move_fewer = (battle.moved_in + by in battle.may_move_in for by in (1, -1))
            fewer, more = (may_move_fewer, may_move_more) if side else (may_move_more, may_move_fewer)
        self.minus.setEnabled(free and fewer)
        self.plus.setEnabled(free and more)
        self.chips.set_edition(terms.edition or table.edition)
        self.chips.put(terms.modifiers)
        self.chips.setEnabled(free and terms.edition is not None)
        for chip in self.chips.chips:
            chip.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            chip.role = role_of(battle.players[side], table.game.players)

    def _offer_players(self) -> None:
        table = self._actions.table
        self.menu.clear()
        for player in table.game.players:
            if not (self._side and player.name == table.battle.names[0]):
                choose = partial(self._actions.choose_player, self._side, player.name)
                self.menu.addAction(without_mnemonic(player.name), choose)
        if not self.menu.isEmpty():
            if table.game.moves:
                self.menu.addSeparator()
                self.menu.addAction("The last rolls were another player's\u2026", self.wrong_player.emit)
            self.menu.popup(self.heading.mapToGlobal(self.heading.rect().bottomLeft()))

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = colours(self)
        with QPainter(self) as painter:
            draw_panel(painter, QRectF(self.rect()), Radius.CARD, palette.named("paper"), palette.named("grid"))
