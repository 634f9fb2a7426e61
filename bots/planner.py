"""The defender, with foresight: it tries its meetings and its attacks in forecasts, and plays the best."""

import random
from typing import Optional

from defender import Message, is_dangerous, play, purge, shield
from forecaster import gain, some_shot

# An attack must gain this much over its price, unless the pool is full. It looks for one this often.
LEAST_GAIN = 6
LOOKING_GAP = 8


def meetings(turn: Message, game: Message) -> list[Message]:
    ships = [ship for ship in turn["incoming"] if ship["meeting_rows"] and is_dangerous(ship, turn, game)]
    rows = [row for ship in ships for row in range(ship["meeting_rows"][0], ship["meeting_rows"][1] + 1)]
    return [{"ship": "light", "row": row, "flipped": flipped} for row in rows for flipped in (False, True)]


def best_shot(turn: Message, game: Message) -> Optional[Message]:
    rules, energy = game["rules"], turn["me"]["energy"]
    shots = meetings(turn, game) if "light" in turn["can_fire"] else []
    shots = random.sample(shots, min(len(shots), rules["forecasts_a_turn"] // 2))
    if not shots and (len(turn["can_fire"]) < 2 or turn["generation"] % LOOKING_GAP >= 4):
        return None
    shots += [some_shot(turn, game) for _ in range(rules["forecasts_a_turn"] - len(shots))]
    best_gain, best = max(((gain(shot, game), shot) for shot in shots), key=lambda pair: pair[0])
    return {"fire": best} if best_gain > LEAST_GAIN or energy >= rules["most_energy"] and best_gain > -3 else None


if __name__ == "__main__":
    play("planner", [purge, shield, best_shot])
