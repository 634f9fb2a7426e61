"""A bot for the fleet arena that defends by eye, and strikes at a core when the enemy has no blocks."""

import json
import random
import re
import sys
from collections.abc import Callable, Iterator
from typing import Any, Optional

Message = dict[str, Any]

# A shield goes down once its ship is this many columns from the zone, when it is clear that nothing will meet it.
SHIELD_DISTANCE = 20
# Cells that come this near to a core are purged.
PURGE_DISTANCE = 3


def say(message: Message) -> None:
    print(json.dumps(message), flush=True)


def is_dangerous(ship: Message, turn: Message, game: Message) -> bool:
    """One reflex block stops an interceptor, if there is one to spare."""
    needs_more = game["rules"]["ships"][ship["ship"]]["duty"] != "intercept" or not turn["can_block"]
    return bool(needs_more and not ship["being_met"])


def live_cells(rle: str) -> Iterator[tuple[int, int]]:
    x = y = 0
    for digits, letter in re.findall(r"(\d*)([bo$])", rle.split("\n", 1)[1]):
        count = int(digits or 1)
        if letter == "o":
            yield from ((x + step, y) for step in range(count))
        x, y = (0, y + count) if letter == "$" else (x + count, y)


def purge(turn: Message, game: Message) -> Optional[Message]:
    cores = [area for area, stands in zip(game["arena"]["me"]["cores"], turn["me"]["cores"]) if stands]
    outwards = 1 if game["side"] == "left" else -1
    for x, y in live_cells(turn["board"]) if turn["can_purge"] else []:
        for left, top, width, height in cores:
            if 0 < max(left - x, x - left - width + 1, top - y, y - top - height + 1) <= PURGE_DISTANCE:
                return {"purge": [x + 7 * outwards, y]}
    return None


def shield(turn: Message, game: Message) -> Optional[Message]:
    for ship in turn["incoming"]:
        if turn["can_block"] and ship["shield"] and is_dangerous(ship, turn, game):
            left, _, width, _ = ship["area"]
            if min(abs(column - ship["shield"][0]) for column in (left, left + width)) <= SHIELD_DISTANCE:
                return {"block": ship["shield"]}
    return None


def meet(turn: Message, game: Message) -> Optional[Message]:
    for ship in turn["incoming"]:
        will_shield = ship["shield"] and turn["me"]["blocks"]
        if "light" in turn["can_fire"] and ship["meeting_rows"] and not will_shield and is_dangerous(ship, turn, game):
            return {"fire": {"ship": "light", "row": random.randint(*ship["meeting_rows"])}}
    return None


def core_row(turn: Message, game: Message) -> int:
    tops = [top for top, stands in zip(game["arena"]["core_rows"], turn["enemy"]["cores"]) if stands]
    return int(random.choice(tops) + 1)


def strike(turn: Message, game: Message) -> Optional[Message]:
    """With no block in its way, even the cheapest ship fells a core."""
    if turn["enemy"]["blocks"] == 0 and "light" in turn["can_fire"]:
        return {"fire": {"ship": "light", "row": core_row(turn, game)}}
    return None


def drain(turn: Message, game: Message) -> Optional[Message]:
    """Fire the dearest ship in hand, and keep enough energy to meet one."""
    rules = game["rules"]
    ship = max(turn["me"]["hand"], key=rules["ship_prices"].get)
    if ship not in turn["can_fire"] or turn["me"]["energy"] < min(rules["ship_prices"][ship] + 3, rules["most_energy"]):
        return None
    first, last = rules["ships"][ship]["rows"]
    return {"fire": {"ship": ship, "row": min(max(core_row(turn, game), first), last)}}


def play(name: str, rules: list[Callable[[Message, Message], Optional[Message]]], reflex: bool = True) -> None:
    """Play a match by the first of some rules that has a move."""
    game = json.loads(input())
    random.seed(game["seed"])
    say({"name": name, "reflex": reflex})
    for line in sys.stdin:
        turn = json.loads(line)
        say(next(filter(None, (rule(turn, game) for rule in rules)), {"wait": 4}))


if __name__ == "__main__":
    play("defender", [purge, shield, meet, strike, drain])
