"""What the tests of translation pass over, as it is still in English alone. Delete this file once nothing is."""

TABS = ("board", "table")
COMMANDS = ("attack", "hold", "map", "games", "board", "rules")
DIALOGS = ("house-rules",)
FILES = (  # beginnings of paths in risk_desktop/
    *("gui/tabs/board", "gui/tabs/table", "gui/map", "gui/charts/board_", "gui/charts/luck_", "gui/dialogs/house_"),
    *(
        "cli/attack",
        "cli/advise",
        "report/advice_",
        "engine/adviser",
        "cli/games",
        "cli/rules",
        "cli/flags/attack",
        "cli/flags/games",
        "cli/flags/maps",
    ),
    *("report/attack_", "report/board_", "report/table_", "report/maps"),
    *("store/house_", "store/log", "store/map", "store/position", "game/"),
    *("engine/maps", "engine/planner", "engine/rules", "engine/simulate/attacks", "engine/text_files"),
)
LANGUAGES_WITHOUT_A_CATALOGUE = True
