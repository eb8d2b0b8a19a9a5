"""Plan: the odds of every war up to a size, on screen and on paper."""

from PySide6.QtPrintSupport import QPrintDialog, QPrinter

from risk_desktop.engine import limits
from risk_desktop.engine.limits import InputError
from risk_desktop.engine.plans.odds_map import OddsMap, odds_map
from risk_desktop.engine.work import finish
from risk_desktop.gui.charts import plan_figures, printout
from risk_desktop.gui.charts.chart import Chart
from risk_desktop.gui.dialogs import questions
from risk_desktop.gui.page import Handover, Page
from risk_desktop.gui.widgets.inputs import CountBox, button
from risk_desktop.gui.widgets.labels import tell
from risk_desktop.report import words


class OddsMapPage(Page):
    key = "odds-map"

    def __init__(self) -> None:
        super().__init__()
        self.table: OddsMap | None = None
        self.armies = self.add_box("&Armies up to", CountBox(limits.MAP_SIZE, 30), "size")
        self.add_gap()
        self.print_button = button("&Print\u2026", lambda: self.attempt(self._print))
        self.pdf_button = button("&Save as PDF\u2026", lambda: self.attempt(self._save_pdf))
        self.form.addRow(self.print_button)
        self.form.addRow(self.pdf_button)
        self.chart = Chart("Chance to conquer, in percent")
        self.place(self.chart, 0, 0)
        self.chart.clicked.connect(self._open)

    def forget(self) -> None:
        self.table = None

    def ask(self) -> None:
        self.exact.start(odds_map(self.choice.rules, self.armies.value()), self._show, cancelled=self.show_cancelled)

    def _show(self, table: OddsMap) -> None:
        self.table = table
        self.answer.say(words.map_headline(table), "Click a war to open it in the War tab.")
        self.chart.draw(plan_figures.odds_map(table))

    def _open(self, x: float, y: float) -> None:
        if self.table:
            self.handed_over.emit(Handover("war", *plan_figures.map_cell(self.table, x, y)))

    def _whole_table(self) -> OddsMap:
        """Even if the worker has not finished: a map takes some milliseconds."""
        return self.table or finish(odds_map(self.choice.rules, self.armies.value()))

    def _print(self) -> None:
        table, printer = self._whole_table(), QPrinter(QPrinter.PrinterMode.HighResolution)
        dialog = QPrintDialog(printer, self)
        accepted = dialog.exec()
        dialog.setParent(None)  # it must go before the printer does
        del dialog
        if accepted and not printout.paint(printer, table, self.choice.title):
            raise InputError("The odds map could not be printed: check the printer, or save it as a PDF.")

    def _save_pdf(self) -> None:
        table = self._whole_table()
        if path := questions.save_path(self, "odds-map.pdf"):
            printout.save_pdf(path, table, self.choice.title)
            tell(self, f"Saved {path}")
