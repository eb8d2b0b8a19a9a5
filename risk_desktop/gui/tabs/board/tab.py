"""The Board tab: the game as a map and one panel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QImage, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QHBoxLayout, QSizePolicy, QVBoxLayout

from risk_desktop.board.players import NOBODY
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.maps.map import Map
from risk_desktop.game.game import Recorded
from risk_desktop.gui.battle.key_button import KeyButton, OnceButton
from risk_desktop.gui.battle.keys import Key, command_for, redo_button, undo_or_redo
from risk_desktop.gui.battle.terms_dialog import TermsDialog
from risk_desktop.gui.game.game_tab import GameTab
from risk_desktop.gui.game.player_bar import Emphasis, PlayerBar
from risk_desktop.gui.keys import DELETE_KEYS, add_shortcut, key_name
from risk_desktop.gui.map.artwork import artwork_of
from risk_desktop.gui.map.camera import ZOOM_STEP
from risk_desktop.gui.map.snapshot import snapshot
from risk_desktop.gui.map.view import MapView
from risk_desktop.gui.motion import finish_motion
from risk_desktop.gui.tab import Host
from risk_desktop.gui.tabs.board.game_menu import GameMenu
from risk_desktop.gui.tabs.board.guide import Guide
from risk_desktop.gui.tabs.board.pages.advice import AdvicePage
from risk_desktop.gui.tabs.board.pages.battle import BattlePage
from risk_desktop.gui.tabs.board.pages.move import MovePage
from risk_desktop.gui.tabs.board.pages.page import Context, Page
from risk_desktop.gui.tabs.board.pages.paint import PaintPage
from risk_desktop.gui.tabs.board.pages.plan import PlanPage
from risk_desktop.gui.tabs.board.pages.player import PlayerPage
from risk_desktop.gui.tabs.board.pages.start import StartPage
from risk_desktop.gui.tabs.board.pages.territory import TerritoryPage
from risk_desktop.gui.tabs.board.panel import Panel
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.buttons import Symbol, SymbolButton
from risk_desktop.gui.widgets.inputs import ENTER_KEYS, TextBox
from risk_desktop.gui.widgets.labels import tip
from risk_desktop.gui.worker import Worker, window_first
from risk_desktop.language import _
from risk_desktop.report import advice_words, board_rows, board_words
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.search.standings import standings
from risk_desktop.session import typed_line
from risk_desktop.session.focus import Aim, Ask, Fight, Paint, Seat, Shift, Spot
from risk_desktop.session.pointer import Pointer
from risk_desktop.session.table import Option
from risk_desktop.store.settings import Stored, stored

_PAGES: dict[type, type[Page]] = {
    Seat: PlayerPage,
    Spot: TerritoryPage,
    Fight: BattlePage,
    Shift: MovePage,
    Aim: PlanPage,
    Paint: PaintPage,
    Ask: AdvicePage,
}
_PANEL_LINES = (17, 20.5)  # its least and its most width, in line heights
_MOST_OFFERED = 5


class BoardTab(GameTab):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer, self.guide = Pointer(self.table), Guide(self, self.table)
        self.input.keeps_to_the_board = True
        self._artist, self._drawn_map = Worker(self), list[Map]()
        self._winner_seen = NOBODY
        self.players, self.map = PlayerBar(partial(self._point, self.pointer.tap_player), widest=11), MapView()
        self.undo_button, self.redo_button = KeyButton(_("Undo"), "", self.input.undo), redo_button(self.input)
        self.next_turn_button = OnceButton(_("Next turn"), "", self._next_turn)
        self.ask_button = OnceButton(_("What should I go for?"), "", partial(self._point, self.pointer.ask))
        self.line = TextBox(_("Type a territory"), _("type a territory"), 2_000)
        self.menu = GameMenu(self, self._picture, self._advice_changed)
        context = Context(self.session, self.pointer, self.input, self.guide, lambda: self.menu.shows_advice)
        self.panel = Panel(
            {
                StartPage: lambda: StartPage(context, self.menu.ask_for_map),
                PlayerPage: lambda: PlayerPage(context, self.games.end),
                BattlePage: lambda: self._battle_page(context),
                **{kind: partial(kind, context) for kind in (TerritoryPage, MovePage, PlanPage, PaintPage, AdvicePage)},
            }
        )
        self.setAccessibleName(_("The board"))
        self.setAcceptDrops(True)
        self.line.setAcceptDrops(False)
        self._lay_out()
        self._connect()

    def _battle_page(self, context: Context) -> Page:
        page = BattlePage(context, partial(self.open_dialog, TermsDialog))
        page.view.dice_stopped.connect(self.show_game)
        return page

    def _lay_out(self) -> None:
        top, middle, foot, column = QHBoxLayout(), QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        self.fill_with(column)
        column.setContentsMargins(Space.APART, Space.NEAR, Space.APART, Space.NEAR)
        top.addWidget(self.players, 1)
        top.addWidget(self.undo_button)
        top.addWidget(self.redo_button)
        top.addWidget(self.next_turn_button)
        middle.setSpacing(Space.APART)
        middle.addWidget(self.map, 1)
        middle.addWidget(self.panel)
        self.line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        foot.addWidget(self.menu)
        foot.addWidget(self.line, 2)
        foot.addWidget(self.messages, 4)
        foot.addWidget(self.ask_button)
        column.addLayout(top)
        column.addLayout(middle, 1)
        column.addLayout(foot)
        corner = QVBoxLayout(self.map)
        corner.setContentsMargins(*[Space.TIGHT] * 4)
        corner.setSpacing(Space.TIGHT)
        corner.addStretch()
        for symbol, name, factor in (
            (Symbol.PLUS, _("Zoom in"), ZOOM_STEP),
            (Symbol.MINUS, _("Zoom out"), 1 / ZOOM_STEP),
        ):
            button = SymbolButton(symbol, name, partial(self._zoom, factor))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            corner.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)

    def _connect(self) -> None:
        self.map.territory_chosen.connect(partial(self._point, self.pointer.tap))
        self.map.continent_chosen.connect(partial(self._point, self.pointer.tap_continent))
        self.map.sea_tapped.connect(partial(self._point, self.pointer.tap_sea))
        self.line.textEdited.connect(self.show_note)
        self.guide.changed.connect(self._show)
        self.input.begun.connect(self._make_way)
        self.input.refused.connect(self.messages.say)
        self.input.told.connect(partial(self.messages.say, warning=False))
        self.input.remarked.connect(self.messages.say)
        self.input.stepped.connect(self._show_step)
        self.input.played.connect(self.guide.suggest_move_in)
        self.input.done.connect(self.show_game)
        for button, keys in ((self.next_turn_button, "Ctrl+T"), (self.undo_button, "Ctrl+Z"), (self.ask_button, "?")):
            button.setToolTip(_("Key: {key}", key=key_name(keys)))
        self.undo_button.pressed.connect(self.panel.end_typing)
        self.redo_button.pressed.connect(self.panel.end_typing)
        add_shortcut(self, "Ctrl+T", self.next_turn_button.click).setAutoRepeat(False)

    # What the player does

    def _point(self, tap: Callable[..., None], *at: object) -> None:
        def do() -> None:
            if self.table.board.map == pointed_on:  # a game on another map may have resumed meanwhile
                self.guide.forget()
                self.input.start_afresh()
                tap(*at)

        pointed_on = self.table.board.map
        self.panel.end_typing()
        self.setFocus()
        self.input.do(do)

    def _next_turn(self) -> None:
        def pass_on() -> None:
            self.input.tell_of_card()
            self.pointer.next_turn()

        self.panel.end_typing()
        self.input.do(pass_on)

    def _show_step(self, step: list[Recorded]) -> None:
        self.guide.forget()
        self.pointer.show_step(step)

    def enter_line(self) -> None:
        text = self.line.text()

        def enter() -> None:
            self.guide.forget()
            self.input.start_afresh()
            try:
                typed_line.enter_line(text, self.table, self.pointer)
            except InputError:
                if not self.line.text():  # it is given back to be mended
                    self.line.setText(text)
                    self.line.setFocus()
                raise

        self.line.clear()
        self.setFocus()
        self.input.do(enter)

    def _zoom(self, factor: float) -> None:
        selected = self.pointer.selected
        place = self.map.place_of(selected) if selected is not None and self.map.is_drawn else None
        self.map.zoom(factor, place if place is not None and self.map.room.contains(place) else None)

    def take_key(self, event: QKeyEvent) -> bool:
        """Any letter begins a line, and a digit goes to the panel's number."""
        finish_motion(self)
        focused, text = QApplication.focusWidget(), event.text()
        is_plain = not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
        if focused is self.line and self.line.text():
            if event.key() in ENTER_KEYS:
                self.enter_line()
            return event.key() in ENTER_KEYS
        if step := undo_or_redo(event, self.input):
            self.panel.end_typing()
            step()
        elif text == "?" and self.menu.shows_advice:
            self.ask_button.click()
        elif text.isalpha() and is_plain and not (text == "v" and self.input.entry.faces):
            self.panel.end_typing()
            self.line.setFocus()
            self.line.insert(text)
        elif event.key() in (*ENTER_KEYS, Key.Key_Space) and isinstance(focused, QAbstractButton):
            return False
        elif event.key() in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.input.after_the_rest(self.run)
        elif self.pointer.focus == Fight():
            is_tab = event.key() in (Key.Key_Tab, Key.Key_Backtab)
            command = (
                None
                if is_tab and (focused is not self or self.input.entry.side == 1)
                else command_for(event, self.input, {})
            )
            if command:
                command()
            return command is not None
        elif text.isdecimal() and is_plain and focused is not self.line:
            self.input.after_the_rest(partial(self._type_digit, str(int(text))))
        elif event.key() in DELETE_KEYS and focused is self:
            self.panel.erase()
        else:
            return False
        return True

    def run(self) -> None:
        is_counting = self.input.entry.number or self.input.keypad_is_open
        if isinstance(self.panel.page, BattlePage) and is_counting and not self.table.game.real_dice:
            self.input.close_keypad()
        else:
            self.panel.enter()

    def _type_digit(self, digit: str) -> None:
        """After a tap on a distant enemy, which shows the plan for it, a digit is still that territory's count."""
        goal = self.table.game.goal
        is_tapped = goal and len(goal.territories) == 1 and not (goal.advised or goal.player or goal.and_hold)
        if goal and is_tapped and self.pointer.focus == Aim() and not self.panel.has_open_box:
            self._point(self.pointer.point_at, Spot(min(goal.territories)))
        self.panel.type(digit)

    def cancel(self) -> None:
        """One thing at a time: the line, a throw or what is half typed, the search, and then the selection."""
        entry = self.input.entry
        if self.line.text():
            self.line.clear()
            self.setFocus()
            self.messages.say("")
            self.show_note()
        elif self.input.thrower.busy or entry.number or entry.faces or self.input.keypad_is_open:
            self.input.cancel()
        elif self.guide.worker.busy and self.guide.guidance:
            self.guide.worker.cancel()
            self._show()
        else:
            self._point(self.pointer.let_go)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(
            any(url.toLocalFile().lower().endswith((".map", ".json")) for url in event.mimeData().urls()[:1])
        )

    def dropEvent(self, event: QDropEvent) -> None:
        self.menu.open_file(Path(event.mimeData().urls()[0].toLocalFile()))

    # Showing

    def start_afresh(self) -> None:
        super().start_afresh()
        self.pointer.start_afresh()
        self._winner_seen = self.table.board.winner
        if BattlePage in self.panel.pages and isinstance(page := self.panel.pages[BattlePage][0], BattlePage):
            page.view.forget_moves()

    def _make_way(self) -> None:
        finish_motion(self)
        self.messages.hush()

    def _advice_changed(self) -> None:
        self.host.remember()
        if self.pointer.focus == Ask() or (self.table.game.goal and self.table.game.goal.advised):
            self._point(self.pointer.point_at, Seat())
        self.show_game()

    @window_first()
    def show_game(self) -> None:
        """Once for each action, when all of it is done."""
        if self.input.is_running or not self.isVisible():
            return
        self.pointer.check()
        self.guide.follow(advising=self.pointer.focus == Ask())
        self._show()

    def _show(self) -> None:
        board, focus = self.table.board, self.pointer.focus
        if self.input.is_running:
            return
        page = self.panel.show_page(StartPage if focus == Seat() and board.is_blank else _PAGES[type(focus)], focus)
        self.undo_button.setEnabled(Option.UNDO in self.table.options)
        self.redo_button.setEnabled(Option.REDO in self.table.options)
        self.next_turn_button.setEnabled(
            Option.SET_UP in self.table.options and bool(board.players) and not board.winner
        )
        self.ask_button.setVisible(self.menu.shows_advice)
        self.ask_button.setEnabled(self.next_turn_button.isEnabled() and bool(board.territories_of(board.turn)))
        if isinstance(page, BattlePage) and page.view.in_motion:  # the map would give the result away
            return
        if self._drawn_map != [board.map]:
            self._drawn_map = [board.map]
            self._artist.start(artwork_of(board.map), self.map.set_artwork, quick=board.map.built_in)
        self.map.show_board(board, page.pointing())
        self._show_players()
        self.show_note()
        winner, self._winner_seen = board.winner != self._winner_seen and board.winner, board.winner
        if winner and self.table.fresh_conquest is not None:
            self.games.end()

    def _show_players(self) -> None:
        board, focus, goal = self.table.board, self.pointer.focus, self.table.game.goal
        pointed_at = focus.player if isinstance(focus, Seat | Paint) else goal.player if goal else NOBODY
        self.players.seat(board.players)
        winning = standings(board) if self.menu.shows_advice and not board.winner else {}
        for chip in self.players.chips:
            player = chip.player.id
            filled = player == (focus.player if isinstance(focus, Paint) else board.turn)
            emphasis = Emphasis.FILLED if filled else Emphasis.RINGED if player == pointed_at else Emphasis.NONE
            chance = advice_words.estimate(winning[player]) if winning.get(player) else ""
            aside = chance if chance[:1] in "<>" else f"\u2248{chance}"
            chip.put(emphasis, board_words.standing(board, player), aside)
            chip.setToolTip(tip(chance and _("Estimated chance to win: {chance}", chance=chance)))

    def note(self) -> str:
        focus = self.pointer.focus
        if focus == Fight() and self.table.battle.ended and not (self.table.game.goal or self.line.text()):
            return _("Tap an enemy to attack on, or a territory of yours.")
        if focus == Ask() and self.guide.advice and not self.line.text():
            return _("The best goal is first. Each has its chance to succeed this turn.")
        if self.line.text():
            fitting = typed_line.being_named(self.line.text(), self.table)[:_MOST_OFFERED]
            return ", ".join(fitting) or _("As in: blue peru 3, brazil +2, brazil > peru. Enter ends the line.")
        if isinstance(focus, Paint):
            return _("Each tap gives a territory to {player}.", player=self.table.board.title_of(focus.player))
        return ""

    def _picture(self) -> QImage:
        found, board = self.guide.guidance, self.table.board
        lines = [found.headline, found.next_step, *found.lines] if found else board_words.summary(board)
        return snapshot(self.map, [line.strip() for line in lines])

    def resizeEvent(self, event: QResizeEvent) -> None:
        least, most = (em(self, lines) for lines in _PANEL_LINES)
        self.panel.setFixedWidth(min(max(round(0.28 * self.width()), least), most, self.width() // 2))

    def hideEvent(self, event: QHideEvent) -> None:
        self.guide.pause()

    # What the window asks

    def state(self) -> Stored:
        return {"advice": self.menu.shows_advice}

    def restore(self, state: object) -> None:
        self.menu.shows_advice = stored(state, "advice", True)

    def sheet(self) -> Sheet | None:
        return None if self.table.board.is_blank else board_rows.territories(self.table.board)

    def may_close(self) -> bool:
        return self.menu.saver.wait() and super().may_close()
