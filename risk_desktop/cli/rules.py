"""`risk-odds rules`."""

from argparse import Namespace

from risk_desktop.cli.answer import Answer, edition_of
from risk_desktop.cli.terminal import complain
from risk_desktop.engine.rules.editions import editions
from risk_desktop.report import result_json
from risk_desktop.report.spreadsheet import Sheet
from risk_desktop.store.files import data_folder
from risk_desktop.store.house_rules import SavedRules


def rules_answer(arguments: Namespace) -> Answer:
    chosen = edition_of(arguments)
    chosen.rules_with(arguments.modifiers)  # refuses a wrong one
    saved = SavedRules.read(data_folder())
    for problem in saved.problems:
        complain(problem)
    known = list(dict.fromkeys([*editions(), *saved.editions, chosen]))
    text: list[str] = []
    rows: list[tuple[str, str, str]] = []
    for edition in known:
        text.append(f"{edition.name}: {edition.shown_title.removesuffix('.')}. {edition.shown_description}".rstrip())
        text += [f"    --with {modifier.name}: {modifier.shown_description}" for modifier in edition.modifiers]
        rows.append((edition.name, "", edition.description))
        rows += [(edition.name, modifier.name, modifier.description) for modifier in edition.modifiers]
    headings = ("Rules", "Modifier", "Description")  # not shown
    return Answer(result_json.rules(known), text, Sheet.of(headings, rows))
