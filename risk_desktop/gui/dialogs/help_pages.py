"""The help page and the About box. Neither follows a link."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QPlainTextEdit, QTextBrowser, QVBoxLayout, QWidget

from risk_desktop import __version__
from risk_desktop.gui.keys import key_name
from risk_desktop.gui.theme import em, scaled
from risk_desktop.gui.widgets.labels import label
from risk_desktop.gui.widgets.scrolling import Swiping
from risk_desktop.language import _
from risk_desktop.report import help_page
from risk_desktop.resource_folder import RESOURCES


def _open(parent: QWidget, title: str, *parts: QWidget) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    close.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    for part in (*parts, close):
        column.addWidget(part)
    dialog.resize(min(em(parent, 42), parent.width()), min(em(parent, 34), parent.height()))
    dialog.show()
    return dialog


def show_help(parent: QWidget) -> QDialog:
    page = QTextBrowser(openLinks=False)
    page.setAccessibleName(_("Help"))
    Swiping(page)
    page.document().setDocumentMargin(12)
    page.setMarkdown(help_page.markdown(key_name))
    return _open(parent, _("Risk Desktop help"), page)


def show_about(parent: QWidget) -> QDialog:
    name = label(f"Risk Desktop {__version__}")
    name.setFont(scaled(parent.font(), 1.6, bold=True))
    summary = label(
        _(
            "Exact and simulated odds for Risk, under the MIT licence. "
            "Risk is a trademark of Hasbro, which has no part in this project."
        ),
        wrap=True,
    )
    files = sorted(
        (RESOURCES / "licences").glob("*.txt"), key=lambda path: (path.name != "Notice.txt", path.name.lower())
    )
    which, text = QComboBox(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
    Swiping(text)
    which.setAccessibleName(_("Licence"))
    text.setAccessibleName(_("Licence text"))
    which.currentIndexChanged.connect(lambda index: text.setPlainText(files[index].read_text("utf-8", "replace")))
    which.addItems([path.stem for path in files])
    return _open(parent, _("About Risk Desktop"), name, summary, which, text)
