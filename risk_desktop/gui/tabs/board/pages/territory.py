"""One territory: its owner, its count, its modifiers, and placing on it."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy

from risk_desktop.board import referee
from risk_desktop.board.actions import Place, SetHolding, SetRules
from risk_desktop.board.players import Colour, Player, PlayerId, name_of, shown
from risk_desktop.gui.game.player_bar import Emphasis, PlayerBar
from risk_desktop.gui.map.overlay_painter import Pointing
from risk_desktop.gui.tabs.board.pages.page import Context, Offer, Offers, Page, labelled, show_number
from risk_desktop.gui.theme import Space, em
from risk_desktop.gui.widgets.buttons import Button
from risk_desktop.gui.widgets.chips import ModifierChips
from risk_desktop.gui.widgets.inputs import CountBox, Stepper
from risk_desktop.gui.widgets.labels import FittedLabel
from risk_desktop.language import N_, _
from risk_desktop.search.goal import Goal
from risk_desktop.session import marking
from risk_desktop.session.focus import Aim, Focus, Spot

_LINES_FOR_CHIPS_AND_KEYPAD = 44
_FIRST_PLAYER = Player(name_of(Colour.RED), Colour.RED)


class TerritoryPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._spot, self._placing = Spot(0), 0
        self._to_place_seen = 0
        self.title, self.hold_button = FittedLabel(size=1.5, bold=True), Button(_("Hold"), self.doing(self._hold))
        self.owners, self.colours = PlayerBar(self._owner_tapped, widest=9), QMenu(self)
        self.seat_button = Button(_("Other\u2026"), self._offer_colours, hint=_("Another player's"))
        self.armies = self.count_box(N_("Armies"), self._count, zero="?")
        self.place = self.count_box(N_("Armies to place"), partial(setattr, self, "_placing"), least=1)
        self.place_row, self.chips = labelled(_("Place"), Stepper(self.place)), ModifierChips()
        self.hint = FittedLabel(2, muted=True)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chips.changed.connect(lambda: self.context.actions.do(partial(self._choose_modifiers, self.chips.names)))
        self.hold_button.setToolTip(_("Where to place, to keep it"))
        for parts in ((self.title, self.hold_button), (self.owners, self.seat_button)):
            row = QHBoxLayout()
            row.setSpacing(Space.TIGHT)
            row.addWidget(parts[0], 1)
            row.addWidget(parts[1])
            self.column.addLayout(row)
        policy = self.hold_button.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.hold_button.setSizePolicy(policy)
        for part in (labelled(_("Armies"), Stepper(self.armies)), self.place_row, self.chips):
            self.column.addWidget(part)
        self.column.addWidget(self.hint, 1)

    @property
    def _may_place(self) -> bool:
        board, spot = self.board, self._spot
        is_proposed = not spot.before and not self.table.game.goal
        return is_proposed and board.to_place > 0 and board.is_mine(spot.territory)

    def show_focus(self, focus: Focus, *, is_new: bool) -> None:
        assert isinstance(focus, Spot)
        board, self._spot = self.board, focus
        holding = board.holdings[focus.territory]
        if is_new or board.to_place != self._to_place_seen:
            self._placing = referee.free_to_place(board, focus.territory) or board.to_place
        self._to_place_seen = board.to_place
        self.title.setText(board.map.title_of(focus.territory))
        self.owners.seat(board.players or (_FIRST_PLAYER,))
        for chip in self.owners.chips:
            chip.title = shown(chip.player.name) if len(board.players) > 1 else _("Mine")
            chip.put(Emphasis.FILLED if chip.player.id == holding.owner else Emphasis.NONE)
            chip.update()
        self.seat_button.setVisible(bool(self._free_colours) and not board.all_owners_known)
        self.hold_button.setVisible(board.is_mine(focus.territory) and not focus.before)
        show_number(self.armies, holding.armies or 0)
        show_number(self.place, max(self._placing, 1))
        self.place_row.setVisible(self._may_place)
        self.chips.set_edition(self.board.edition)
        self.chips.put((*holding.modifiers, *board.modifiers))
        self.hint.setText(self._hint())
        is_crowded = bool(self.chips.chips) and self.window().height() < em(self, _LINES_FOR_CHIPS_AND_KEYPAD)
        self.shows_keypad = holding.armies is None or not is_crowded
        if is_crowded and holding.armies and not holding.doubtful:
            self.hint.clear()

    def _hint(self) -> str:
        board, (territory, before) = self.board, (self._spot.territory, self._spot.before)
        holding = board.holdings[territory]
        if holding.armies is None:
            return _("How many armies stand here?")
        if before and holding.owner is None:
            return _("Whose is it? It may be left open.")
        if holding.doubtful:
            return _("This count is in doubt, as armies may have been placed here.")
        if board.is_mine(territory) and not before:
            return _("Tap an enemy to attack, or another of yours to move.")
        if not board.turn or before:
            return ""
        return _("To attack it, tap yours and then this one. For a plan, tap a continent's name.")

    def is_for_the_button(self, box: CountBox | None) -> bool:
        """A corrected count places nothing."""
        return box is self.place or not self._may_place

    def first_box(self) -> CountBox:
        is_known = self.board.holdings[self._spot.territory].armies is not None
        return self.place if self._may_place and is_known and not self.armies.is_typing else self.armies

    def offers(self) -> Offers:
        board, spot = self.board, self._spot
        if spot.before:
            attack = self.doing(partial(self.pointer.attack, *spot.before, asked=True))
            text = _("Attack {territory}", territory=board.map.title_of(spot.before[1]))
            return Offer(text, attack if board.holdings[spot.territory].armies else None), None
        if self.table.game.goal:
            return Offer(_("Back to the plan"), self.doing(self._go_on_with_the_plan)), None
        if self._may_place:
            name = board.map.title_of(spot.territory)
            return Offer(
                _("Place {armies} on {territory}", armies=self._placing, territory=name), self.doing(self._place)
            ), None
        if (holding := board.holdings[spot.territory]).doubtful:
            text = _("{armies} is right", armies=holding.armies)
            return Offer(text, self.doing(partial(marking.confirm, self.table, [spot.territory]))), None
        return None, None

    def pointing(self) -> Pointing:
        spot, goal = self._spot, self.table.game.goal
        return Pointing([spot.territory], goal.territories if goal else (), arrows=[spot.before] if spot.before else [])

    def _go_on_with_the_plan(self) -> None:
        """By way of its next unknown count."""
        goal = self.table.game.goal
        others = sorted(goal.territories - {self._spot.territory}) if goal and not goal.advised else []
        unknown = [each for each in others if self.board.holdings[each].armies is None and each > self._spot.territory]
        self.pointer.point_at(Spot(unknown[0]) if unknown else Aim(), goal)

    def _count(self, armies: int) -> None:
        self.table.count(self._spot.territory, armies or None)

    def _place(self) -> None:
        self.table.record(Place(((self._spot.territory, self._placing),)))

    def _hold(self) -> None:
        self.pointer.point_at(Aim(), Goal(frozenset({self._spot.territory}), and_hold=True))

    def _owner_tapped(self, player: PlayerId) -> None:
        """A tap on its owner makes the owner unknown again."""

        def give() -> None:
            territory = self._spot.territory
            owner = None if self.board.holdings[territory].owner == player else player
            marking.give(self.table, [territory], owner if self.board.players else Colour.RED)

        self.context.actions.do(give)

    @property
    def _free_colours(self) -> list[Colour]:
        return [colour for colour in Colour if all(player.colour is not colour for player in self.board.players)]

    def _offer_colours(self) -> None:
        self.colours.clear()
        for colour in self._free_colours:
            give = partial(marking.give, self.table, [self._spot.territory], colour)
            self.colours.addAction(shown(name_of(colour)), self.doing(give))
        self.colours.popup(self.seat_button.mapToGlobal(self.seat_button.rect().bottomLeft()))

    def _choose_modifiers(self, names: tuple[str, ...]) -> None:
        """Balanced Blitz holds for the whole game, on whichever territory it is chosen."""
        board, territory, edition = self.board, self._spot.territory, self.board.edition
        everywhere = tuple(name for name in names if edition.modifier(name).balanced_blitz)
        own = tuple(name for name in names if name not in everywhere)
        edition.rules_with(names)
        marked = SetHolding(territory, board.holdings[territory]._replace(modifiers=own))
        self.table.record(
            marked, *[replace(SetRules.of(board), modifiers=everywhere)] * (everywhere != board.modifiers)
        )
