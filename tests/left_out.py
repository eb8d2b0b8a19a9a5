"""What the tests of translation pass over, as it is still in English alone. Delete this file once nothing is."""

COMMANDS = ("attack", "hold")
FILES = ("cli/attack", "cli/flags/attack", "report/attack_", "engine/planner", "engine/simulate/attacks")
