"""The game at the table in words."""

from collections.abc import Sequence

from risk_desktop.engine.rules.stop_rules import StopKind
from risk_desktop.game.battle import Battle, Phase
from risk_desktop.game.entry import Entry
from risk_desktop.game.evening import Evening, Upset
from risk_desktop.game.game import Game
from risk_desktop.game.luck import Luck
from risk_desktop.game.move import Kind
from risk_desktop.game.outlook import Outlook
from risk_desktop.game.terms import Terms
from risk_desktop.report.numbers import count, decimal, percent, short, whole
from risk_desktop.store.log import when

NEVER_THROWS = "With real dice the app never throws. Type the faces, or press D for the app's dice."
ARMIES_NOT_FACES = "Those digits are armies, and Esc takes them back. Enter begins the battle and its dice."
BACK_AT_LAST_BATTLE = "Back at the last battle. Undo again takes its last move back."
NOTHING_CONQUERED = "Those digits set a new battle up. Undo goes back to the last one."
NOTHING_TO_PASTE = "Dice can be pasted into a battle with real dice: press D for those."
WAR_NOT_TAKEN = "A battle is going on, so the numbers from War stay there. Retreat ends the battle."
UNSAVED_QUESTION = "This game could not be saved, and its latest changes will be lost."
NO_LUCK_YET = "Each player's luck appears after the first roll. Balanced Blitz has no rolls."

_RAREST = 1e-9
_ENDINGS = {Phase.PAUSED: "Stop.", Phase.RETREATED: "Retreated.", Phase.HELD: "Held."}


def not_saved(reason: str) -> str:
    return f"This game is not being saved. {reason}"


def not_resumed(reason: str) -> str:
    return f"The last game will resume when it can, unless you roll first. {reason}"


def rolls_stay_with(name: str) -> str:
    return f"A new battle: the rolls so far stay with {name}. If that is the wrong player, press W."


def turn(battle: Battle) -> str:
    return f"{battle.names[0]}'s turn" if battle.names[0] else ""


def side_title(battle: Battle, side: int) -> str:
    if side and battle.conquered:
        return f"{battle.names[0]} moves in" if battle.names[0] else "Moving in"
    name = battle.names[side]
    return f"{name} {('attacks', 'defends')[side]}" if name else battle.players[side]


def side_caption(battle: Battle, side: int) -> str:
    """What stands under a count."""
    if battle.conquered and side:
        return "moves in" if battle.moved_in == 1 else "move in"
    if battle.conquered:
        return "stays" if battle.on_the_board[0] == 1 else "stay"
    return ("defender" if battle.armies[1] == 1 else "defenders") if side else f"{whole(battle.armies[0])} can attack"


def instruction(battle: Battle) -> str:
    """It gives the armies that now stand, and never the losses, so that obeying it twice does no harm."""
    (here, there), (source, target) = battle.on_the_board, battle.territories
    if battle.phase is Phase.SETTING_UP:
        if here == 1:
            return f"{turn(battle)}: set the armies" if battle.names[0] else "Set the armies"
        if not battle.can_throw:
            return "Too few armies to match the defender's dice"
        if target and source:
            return f"Attack {target} from {source}"
        return f"{battle.names[0]} attacks {battle.names[1]}" if all(battle.names) else "Set the armies, then roll"
    leave = f"Leave {whole(here)} {f'in {source}' if source else 'here'}"
    if battle.conquered:
        return f"Conquered! {leave}, and move {whole(there)} {f'into {target}' if target else 'in'}"
    defenders = f"{whole(there)} in {target}" if target else count(there, "defender")
    return f"{_ENDINGS.get(battle.phase, '')} {leave}, and {defenders}".lstrip()


def _losses(battle: Battle) -> str:
    """Of the last move; once the battle has ended, of all of it."""
    moves = [move for move in (battle.moves if battle.ended else battle.moves[-1:]) if move.is_fought]
    attacker, defender = (sum(move.before[side] - move.after[side] for move in moves) for side in (0, 1))
    rolls = sum(move.rolls for move in moves)
    if not moves:
        return ""
    if attacker == defender == 1:
        lost = "Each lost one"
    else:
        sides = zip(battle.players, (attacker, defender), strict=True)
        lost = ", ".join(f"{name} lost {whole(armies)}" for name, armies in sides if armies)
    return f"{lost} in {count(rolls, 'roll')}." if rolls > 1 else f"{lost}."


def _may_move_in(battle: Battle) -> str:
    least, most = battle.may_move_in[0], battle.may_move_in[-1]
    return f"Move in {whole(least)} to {whole(most)}." if most > least else f"Just {whole(most)}."


def prompt(game: Game, entry: Entry, outlook: Outlook) -> str:
    """What stands under the dice: what has just happened, and what may come next."""
    battle = game.battle
    if outlook.seen:
        best = "One die is" if outlook.seen.best_answer == 1 else "Two dice are"
        return f"{battle.players[1]}: one die or two? {best} best (Space)."
    if game.real_dice and battle.terms.rules.balanced_blitz and not battle.ended:
        return "Balanced Blitz has no real dice. Press D for the app's."
    if entry.side is None and (entry.faces or not battle.moves):
        return "Tap each die, or type 641 54 and Enter."
    last = battle.moves[-1] if battle.moves else None
    if last and last.kind is Kind.CORRECTION:
        return "The count is corrected, and the battle goes on."
    if entry.is_opened and battle.phase is Phase.FIGHTING:
        return "A number now corrects a miscount. For a new battle, retreat first."
    if entry.could_move_in:
        return f"Tab for this new battle's defenders. Or N moves {whole(int(entry.digits))} into the conquest."
    if entry.is_moving_in:
        return f"How many move in? {_may_move_in(battle)}"
    if entry.is_opened and battle.moves:
        return "A number now sets the next battle up."
    happened = _losses(battle)
    if battle.paused and battle.tag:
        return f"{happened} The plan stops here, and Next goes on with it."
    if battle.paused or outlook.stopped:
        way_on = "Change the rule" if battle.terms.rules.balanced_blitz else "Roll"
        return f"The stop rule is reached. {way_on} to fight on without it."
    if len(battle.may_move_in) > 1:
        return f"{happened} {_may_move_in(battle)}"
    if battle.ended:
        return happened
    coming, just_undone = game.next_move(), not happened or game.last_move is not game.moves[-1]
    if just_undone and coming.undone_dice(coming.position) and not game.real_dice:
        return "The undone dice will come back."
    if happened:
        return happened
    if battle.tag:
        return ""
    first = "Type the defenders" if entry.side == 1 else "Tap a number, or type as in 12 Tab 7"
    return f"{first}. Then {'Enter, and the dice' if game.real_dice else 'Roll or Blitz'}."


def chance(battle: Battle, outlook: Outlook) -> str:
    if outlook.conquest is not None:
        return f"{percent(outlook.conquest)} {'if you fight on' if outlook.stopped else 'to conquer'}"
    if outlook.at_start is not None:
        return f"{percent(outlook.at_start)} at the start"
    return "" if battle.can_throw or battle.ended else "No attack"


def stop_and_dice(terms: Terms, *, with_modifiers: bool = False) -> str:
    """For the button that changes them."""
    stop = terms.stop
    stops = {
        StopKind.NEVER: "Never stop",
        StopKind.RETREAT: f"Stop at {count(stop.attackers, 'attacker')} ({whole(stop.attackers + 1)} armies)",
        StopKind.KEEP: f"Hold {whole(stop.attackers)} back",
        StopKind.OUTNUMBERED: "Stop if outnumbered",
        StopKind.BELOW: f"Stop under {short(100 * stop.chance)}%",
    }[stop.kind]
    if terms.pause_at_defenders:
        pause = f"at {count(terms.pause_at_defenders, 'defender')}"
        stops = f"Stop {pause}" if stop.kind is StopKind.NEVER else f"{stops} or {pause}"
    played = terms.played
    dice = "all dice" if played == terms.rules else f"{played.attack.dice} v {played.defence.dice} dice"
    modifiers = terms.modifier_titles if with_modifiers else []
    return ", ".join([*modifiers, stops, dice])


def other_rules(terms: Terms) -> str:
    return f"This battle's rules are {terms.edition.title if terms.edition else terms.title}"


def _odds(luck: Luck) -> str:
    return f"under 1 in {whole(1 / _RAREST)}" if luck.rarity < _RAREST else f"1 in {whole(1 / luck.rarity)}"


def rarity(luck: Luck) -> str:
    return "ordinary" if luck.is_ordinary else _odds(luck)


def signed(armies: float) -> str:
    text = decimal(abs(armies))
    return text if abs(armies) < 0.05 else f"+{text}" if armies > 0 else f"-{text}"


def luck_sentence(name: str, luck: Luck) -> str:
    if luck.is_ordinary:
        return "Ordinary dice in this battle."
    armies = luck.record.armies
    way, kind = ("better", "lucky") if armies > 0 else ("worse", "unlucky")
    return f"{name}: {decimal(abs(armies))} armies {way} than average; {_odds(luck)} is this {kind}."


def game_title(started: str, battles: Sequence[Battle]) -> str:
    rolls = sum(battle.rolls for battle in battles)
    return f"{when(started)}: {count(len(battles), 'battle')}, {count(rolls, 'roll')}"


def unluckiest(evening: Evening) -> str:
    if not evening.luck:
        return "Nobody has rolled."
    name, luck = list(evening.luck.items())[-1]
    if luck.record.armies > -0.05:
        return "Nobody was unlucky."
    how_rare = "which is ordinary" if luck.is_ordinary else f"as bad as {_odds(luck)}"
    return f"Unluckiest: {name}, {decimal(-luck.record.armies)} armies worse than average, {how_rare}."


def biggest_upset(upset: Upset | None) -> str:
    if upset is None:
        return "No upset: the favourite won every battle that was fought to the end."
    battle = upset.battle
    (attacker, defender), target = battle.players, battle.territories[1]
    here, there = whole(battle.start[0] + 1), whole(battle.start[1])
    if battle.conquered:
        story = f"{attacker} {f'took {target} from' if target else 'beat'} {defender} with {here} against {there}"
    else:
        story = f"{defender} held {f'{target} against' if target else 'off'} {attacker} with {there} against {here}"
    return f"Biggest upset: {story}, at a chance of {percent(upset.chance)}."


def throwing(fraction: float) -> str:
    return f"Throwing: {fraction:.0%}. Esc cancels."


def luck_figure(luck: Luck) -> str:
    """Beside a player's bar."""
    return signed(luck.record.armies) if luck.is_ordinary else f"{_odds(luck)}   {signed(luck.record.armies)}"
