"""The window while it works. The baseline is one repaint of the whole window."""

import time

from PySide6.QtCore import QThread

from risk_desktop.gui.page import Handover
from risk_desktop.gui.self_test import settle
from tests.benchmarks.measuring import Row, ms
from tests.benchmarks.watching import longest_stall, opened, repaint, until_painted


def runs(window):
    """Each sets its inputs up, and gives its name and what starts it."""
    war, roll, plan = window.war, window.roll, window.plan

    def set_war(rules, attackers, defenders, times):
        window.rules_bar.offer([], rules)
        war.simulating.times.setValue(times)
        war.take_over(Handover("war", attackers, defenders))
        settle(window)

    set_war("classic", 100, 100, 100_000_000)
    yield "10^8 wars of 100 v 100", war.simulating.button.click
    set_war("classic", 853_000, 1_000_000, 20_000)
    yield "exact 853,000 v 1,000,000", lambda: war.defenders.stepBy(-1)
    settle(window)
    yield "20,000 wars of that size", war.simulating.button.click
    yield "one war of that size", war.fight_button.click
    set_war("look-first", 15, 15, 1_000_000)
    yield "exact 2,000 v 2,000, look-first", lambda: war.take_over(Handover("war", 2_000, 2_000))
    settle(window)
    yield "10^6 wars of that size", war.simulating.button.click
    set_war("classic", 15, 15, 10)
    window.bring_up(roll)
    for box, value in ((roll.attack, 10), (roll.defence, 10), (roll.simulating.times, 2_000_000_000)):
        box.setValue(value)
    settle(window)
    yield "2 x 10^9 rolls of 10 v 10", roll.simulating.button.click
    window.bring_up(plan.route)
    plan.route.draft.set_text("90 " * 100)
    plan.route.attackers.fighting.setValue(8_000)
    plan.route.simulating.times.setValue(1_000_000)
    settle(window)
    yield "10^6 routes of 100 territories", plan.route.simulating.button.click
    window.bring_up(plan.garrison)
    for box, value in ((plan.garrison.armies, 60), (plan.garrison.attackers.fighting, 55)):
        box.setValue(value)
    settle(window)
    yield "a garrison of 60 over 7", lambda: plan.garrison.territories.setValue(7)


def cancelling(window):
    begun = time.perf_counter()
    window.page.cancel()
    for thread in window.findChildren(QThread):
        thread.wait()
    return time.perf_counter() - begun


def rows():
    with opened() as window:
        base, slowest_cancel = repaint(window), 0.0
        window.war.take_over(Handover("war", 100, 1))
        step, worst = until_painted(window.war.defenders.stepUp, 99)
        measured = f"{ms(step)}, at worst {ms(worst)}"
        yield Row(
            "a spin box step up to 100 v 100", measured, f"a repaint: {ms(base)}", step / base, "16 ms", step <= 0.016
        )
        for work, action in runs(window):
            stall = longest_stall(window, action, 1.5)
            slowest_cancel = max(slowest_cancel, cancelling(window))
            yield Row(f"longest stall in {work}", ms(stall), "a repaint", stall / base, "50 ms", stall <= 0.05)
        work = "the slowest Cancel of those, until its threads have ended"
        yield Row(work, ms(slowest_cancel), "a repaint", slowest_cancel / base, "200 ms", slowest_cancel <= 0.2)
