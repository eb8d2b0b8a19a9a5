import pytest

from risk_desktop.engine.text_files import decoded


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["Western €5,1,2", 'name = "Größe “naïve” œ"', "plain", 'name="efed¿ "'])
def test_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_accents_are_composed_however_many_there_are():
    assert decoded(("Pe\u0301rou a" + "\u0301\u0316" * 50_000).encode()).startswith("Pérou á")
