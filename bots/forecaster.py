"""A bot that plans ahead: it asks what a dozen shots would do, and fires the best if it is worth its price."""

import json
import random
import sys
from typing import Any

Message = dict[str, Any]

# What a core and a jam are worth, in units of energy.
CORE = 30
JAM = 2


def say(message: Message) -> None:
    print(json.dumps(message), flush=True)


def harm(effect: Message) -> float:
    """Return the harm that a shot does to one side, in units of energy."""
    return float(CORE * (effect["core_falls"] - effect["core_saved"]) + JAM * effect["jam"] + effect["cost"])


def gain(shot: Message, game: Message) -> float:
    say({"forecast": shot})
    forecast = json.loads(input())["forecast"]
    if forecast["prospect"] == "unplayable":
        return -1000
    return float(harm(forecast["enemy"]) - harm(forecast["me"]) - game["rules"]["ship_prices"][shot["ship"]])


def some_shot(turn: Message, game: Message) -> Message:
    """Pick a random shot. Half of the shots are aimed near a core that still stands."""
    top, bottom = game["arena"]["firing_rows"]
    targets = [row for row, stands in zip(game["arena"]["core_rows"], turn["enemy"]["cores"]) if stands]
    row = random.choice(targets) + random.randint(-3, 6) if random.random() < 0.5 else random.randint(top, bottom)
    return {"ship": random.choice(turn["can_fire"]), "row": row, "flipped": random.random() < 0.5}


def decide(turn: Message, game: Message) -> Message:
    rules, energy = game["rules"], turn["me"]["energy"]
    if not turn["can_fire"]:
        return {"wait": max(turn["me"]["reloading"], 4)}
    are_ships_free = rules["ship_prices"]["light"] == 0
    # Blocks are paid for with the same energy as ships, so keep enough for two blocks.
    if not are_ships_free and turn["generation"] < rules["overtime_from"] and energy < 2 + 2 * turn["block_price"]:
        return {"wait": 12}
    shots = [some_shot(turn, game) for _ in range(rules["forecasts_a_turn"])]
    best_gain, best = max(((gain(shot, game), shot) for shot in shots), key=lambda pair: pair[0])
    if best_gain > 1 or are_ships_free or energy >= rules["most_energy"]:
        print(f"{turn['generation']}: {best['ship']} on row {best['row']}, to gain {best_gain:.1f}", file=sys.stderr)
        return {"fire": best}
    return {"wait": 24}


def main() -> None:
    game = json.loads(input())
    random.seed(game["seed"])
    say({"name": "forecaster"})
    for line in sys.stdin:
        say(decide(json.loads(line), game))


if __name__ == "__main__":
    main()
