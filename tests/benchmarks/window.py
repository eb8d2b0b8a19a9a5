"""The window while it works. The baseline is one repaint of the whole window."""

import time
from functools import partial

from PySide6.QtCore import QEventLoop, QThread
from PySide6.QtWidgets import QApplication

from risk_desktop.engine.rules import stop_rules
from risk_desktop.engine.rules.stop_rules import NEVER, StopKind, StopRule
from risk_desktop.gui.self_test import settle
from risk_desktop.gui.tab import TabName
from risk_desktop.gui.tabs.war.tab import View
from tests.benchmarks.measuring import Row, ms
from tests.benchmarks.stalls import longest_stall, stall_row
from tests.benchmarks.watching import opened, repaint, until_painted
from tests.caches import empty_caches

STOPS = {
    "never stopping": NEVER,
    "stopping at 3": stop_rules.retreat_at(3),
    "holding 3 back": stop_rules.keep(3),
    "stopping if outnumbered": StopRule(StopKind.OUTNUMBERED),
    "stopping under 50%": StopRule(StopKind.BELOW, chance=0.5),
}


def put_armies(war, attackers, defenders):
    war.attacker.put(attackers)
    war.defender.put(defenders)
    war.refresh()


def steps(window, base):
    """From a press of plus until the new chance is on screen. The line and the chart that follow it may come later."""
    war = window.tab

    def step():
        war.defender.stepper.plus.click()
        while war.odds is None:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    for name, stop in STOPS.items():
        war.stop.put(stop)
        put_armies(war, 100, 1)
        empty_caches()
        usual, worst = until_painted(step, 99, partial(settle, window))
        measured, baseline = f"{ms(usual)}, at worst {ms(worst)}", f"a repaint: {ms(base)}"
        yield Row(f"a step up to 100 v 100, {name}", measured, baseline, usual / base, "16 ms", usual <= 0.016)


def war_runs(window):
    war = window.tab

    def set_war(rules, attackers, defenders, times):
        war.stop.put(NEVER)
        window.choose_edition(rules)
        war.simulating.times.setValue(times)
        put_armies(war, attackers, defenders)
        settle(window)

    set_war("classic", 100, 100, 100_000_000)
    yield "10^8 wars of 100 v 100", war.simulating.button.click
    yield "the first look at when to stop", partial(war.show_view, View.STOP)
    yield "the first look at the odds map", partial(war.show_view, View.MAP)
    war.show_view(View.OUTCOME)
    set_war("classic", 853_000, 1_000_000, 20_000)
    yield "exact 853,000 v 1,000,000", war.defender.stepper.minus.click
    settle(window)
    yield "one war of that size", war.fight_button.click
    yield "20,000 wars of that size", war.simulating.button.click
    set_war("look-first", 15, 15, 1_000_000)
    yield "exact 2,000 v 2,000, look-first", lambda: put_armies(war, 2_000, 2_000)
    settle(window)
    yield "10^6 wars of that size", war.simulating.button.click
    set_war("classic", 15, 15, 10)
    yield "the first look at a route", war.route_buttons.add.click
    war.route.inputs.line.selectAll()
    war.route.inputs.line.insert("90x100")
    war.simulating.times.setValue(1_000_000)
    settle(window)
    yield "exact 8,000 v 100 territories of 90", lambda: war.attacker.box.setValue(8_001)
    settle(window)
    yield "10^6 routes of that size", war.simulating.button.click
    war.back_button.click()


def other_runs(window):
    for name in list(TabName)[1:]:
        yield f"the first visit to {name.capitalize()}", partial(window.show_tab, name)
    yield "the first look at the large battle", window.tab.show_battle
    yield "the first look at the log", window.tab.toggle_log
    roll = window.show_tab(TabName.ROLL)
    for box, value in ((roll.attack.box, 10), (roll.defence.box, 10), (roll.simulating.times, 2_000_000_000)):
        box.setValue(value)
    settle(window)
    yield "2 x 10^9 rolls of 10 v 10", roll.simulating.button.click


def cancelling(window):
    begun = time.perf_counter()
    window.tab.cancel()
    for thread in window.findChildren(QThread):
        thread.wait()
    return time.perf_counter() - begun


def rows():
    with opened() as window:
        base, slowest_cancel = repaint(window), 0.0
        yield from steps(window, base)
        for runs in (war_runs, other_runs):  # each sets its inputs up, and gives its name and what starts it
            for work, action in runs(window):
                stall = longest_stall(window, action, 1.5)
                slowest_cancel = max(slowest_cancel, cancelling(window))
                yield stall_row(work, stall, base)
        work = "the slowest Cancel of those, until its threads have ended"
        yield Row(work, ms(slowest_cancel), "a repaint", slowest_cancel / base, "200 ms", slowest_cancel <= 0.2)
