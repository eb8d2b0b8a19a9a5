"""Real taps and keys on the Board, counted."""

from risk_desktop.engine.planner.position import Role
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.table_keeper import TableKeeper
from tests.gui.player import Player


class BoardPlayer(Player):
    """Each tap and each key is one of its `actions`."""

    def __init__(self, window):
        super().__init__(window)
        self.actions = 0

    @classmethod
    def at_the_board(cls, player):
        player.open(TabName.BOARD)
        return cls(player.window)

    @property
    def tab(self):
        return self.window.tabs[TabName.BOARD]

    @property
    def table(self):
        return TableKeeper.of(self.window).table

    @property
    def turn(self):
        return self.tab.marking.turn

    @property
    def plan(self):
        return self.tab.guide.plan

    def marked(self, role):
        return {self.turn.map.territories[mark.territory]: mark.armies for mark in self.turn.marks if mark.role is role}

    def index(self, name):
        return self.turn.map.territories.index(name)

    def click(self, widget, position=None, wait=True):
        self.actions += 1
        super().click(widget, position, wait)

    def press(self, *key, **options):
        self.actions += 1
        super().press(*key, **options)

    def type(self, text):
        self.actions += len(text)
        super().type(text)

    def place_of(self, name):
        """Of a territory, or of a continent's name."""
        view, continents = self.tab.view, [continent.name for continent in self.turn.map.continents]
        if name in continents:
            return view.overlay.continents[continents.index(name)].center().toPoint()
        return view.place_of(self.index(name)).toPoint()

    def tap(self, name, armies=None, role=None, wait=True):
        viewport = self.tab.view.viewport()
        assert viewport.rect().contains(self.place_of(name))
        self.click(viewport, self.place_of(name), wait=False)
        if role:
            self.switch(self.tab.bar.role, role, wait=False)
        self.type(str(armies or ""))
        if wait:
            self.wait()

    def switch(self, switch, value, wait=True):
        self.click(switch, switch.tabRect(switch.index_of(value)).center(), wait)

    def reinforce(self, armies):
        self.type(f"+{armies}")
        self.wait()

    def mark_south_america(self, north_africa=6):
        """From two stacks, with 8 to place."""
        self.tap("North Africa", north_africa, wait=False)
        self.tap("Central America", 4, Role.MINE, wait=False)
        self.tap("South America", wait=False)
        for name, defenders in (("Venezuela", 2), ("Brazil", 4), ("Peru", 2), ("Argentina", 3)):
            self.tap(name, defenders, wait=False)
        self.reinforce(8)

    def from_the_map_menu(self, text):
        menu = self.tab.map_menu.menu()
        menu.aboutToShow.emit()
        next(action for action in menu.actions() if action.text().replace("&", "").startswith(text)).trigger()
        self.wait()
