"""Charts. Nothing else imports pyqtgraph."""
