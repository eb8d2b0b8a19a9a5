"""The baseline for size and start-up: an empty PySide6 window that says when it is on screen."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget


class Empty(QWidget):
    def paintEvent(self, event):
        QTimer.singleShot(0, lambda: (print("answered", flush=True), self.close()))


app = QApplication([])
window = Empty()
window.resize(1180, 720)
window.show()
app.exec()
