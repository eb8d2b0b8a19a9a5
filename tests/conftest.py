import os
import threading

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
if os.name == "nt":  # the offscreen platform finds no fonts there by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))

import pytest
from hypothesis import HealthCheck, settings

from risk_desktop import language
from risk_desktop.cli import main as cli
from risk_desktop.store.files import DATA_VARIABLE

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.register_profile("deep", settings.get_profile("seeded"), derandomize=False, max_examples=2_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """Every test gets a throw-away data folder and English, and may leave no thread behind."""
    folder = tmp_path / "data"
    monkeypatch.setenv(DATA_VARIABLE, str(folder))
    yield folder
    language.use(language.ENGLISH)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("dice")]


@pytest.fixture
def odds(capsys):
    """Run risk-odds here, and give its status, output and errors."""

    def run(*words):
        try:
            status = cli.main([str(word) for word in (words[0].split() if len(words) == 1 else words)])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
