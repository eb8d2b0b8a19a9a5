"""A language of a few words, for tests."""

import gettext

from risk_desktop import language


def speaking(monkeypatch, translations):
    """`translations` go by (context, text)."""
    catalogue = gettext.NullTranslations()
    catalogue.pgettext = lambda context, text: translations.get((context, text), text)
    monkeypatch.setattr(language, "_catalogue", catalogue)
