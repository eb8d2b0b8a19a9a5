import os
import stat

import pytest

from risk_desktop.engine import InputError
from risk_desktop.store.files import writing


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permission bits")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_saving_over_a_file_keeps_its_permissions(tmp_path, mode):
    path = tmp_path / "odds.csv"
    path.write_bytes(b"old")
    path.chmod(mode)
    with writing(path) as file:
        file.write(b"new")
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", mode)


def test_a_file_that_another_program_holds_is_left_whole_and_the_player_is_told_to_close_it(tmp_path, monkeypatch):
    def held(*_):
        raise PermissionError(13, "Access is denied")  # as Windows refuses to replace a file that is open

    (path := tmp_path / "odds.csv").write_bytes(b"old")
    monkeypatch.setattr(os, "replace", held)
    with pytest.raises(InputError, match="Close it there, as in Excel"), writing(path) as file:
        file.write(b"new")
    assert [(each.name, each.read_bytes()) for each in tmp_path.iterdir()] == [("odds.csv", b"old")]
