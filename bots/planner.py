"""The defender, with foresight: it asks for forecasts of its shots, and runs Life itself to choose its blocks."""

import random
from typing import Optional

from defender import Message, core_row, is_dangerous, live_cells, play, purge, shield
from forecaster import gain, some_shot

# An attack must gain this much over its price, unless the pool is full. It looks for one this often.
LEAST_GAIN = 6
LOOKING_GAP = 12
# A block is judged by so many looks at the future, ten generations apart, and must save this much harm.
LOOKS = 10
BLOCK_WORTH = 60
CORE_WEIGHT = 30


class Life:
    """A board is one integer, with a bit for each cell and a dead column after each row."""

    def __init__(self, game: Message) -> None:
        width, height = game["arena"]["width"], game["arena"]["height"]
        self.stride: int = width + 1
        self.whole = self.area(0, 0, width, height)

    def area(self, x: int, y: int, width: int, height: int) -> int:
        return sum(((1 << width) - 1) << (row * self.stride + x) for row in range(y, y + height))

    def step(self, board: int) -> int:
        west, east = board << 1, board >> 1
        side_ones, side_twos = west ^ east, west & east
        row_ones, row_twos = side_ones ^ board, side_twos | side_ones & board
        above, below = row_ones << self.stride, row_ones >> self.stride
        ones, carry = above ^ below ^ side_ones, above & below | (above ^ below) & side_ones
        above, below = row_twos << self.stride, row_twos >> self.stride
        has_one_two = (above ^ below ^ side_twos ^ carry) & ~(above & below | side_twos & carry)
        return has_one_two & (ones | board) & self.whole


def best_block(turn: Message, game: Message) -> Optional[Message]:
    """Try each block near the contact, and play the one that leaves its zone quietest, if that is worth a block."""
    if not (turn["contact"] and turn["can_block"]):
        return None
    life, me, cells = Life(game), game["arena"]["me"], list(live_cells(turn["board"]))
    board, zone = sum(1 << (y * life.stride + x) for x, y in cells), life.area(*me["zone"])
    cores = sum(life.area(*area) for area, stands in zip(me["cores"], turn["me"]["cores"]) if stands)

    def harm(block: int) -> int:
        future, total = board | block, BLOCK_WORTH if block else 0
        for _ in range(LOOKS):
            for _ in range(10):
                future = life.step(future)
            total += bin(future & zone & ~cores).count("1") + CORE_WEIGHT * bin((future ^ board) & cores).count("1")
        return total

    waiting = harm(0)
    if waiting <= BLOCK_WORTH:
        return None
    contacts = [(x, y) for x, y in cells if x in me["danger_lines"]]
    places = sorted({(x + dx, max(y + dy, 0)) for x, y in contacts for dx in range(-5, 5) for dy in range(-4, 4)})
    blocks = {place: life.area(*place, 2, 2) for place in random.sample(places, min(len(places), 80))}
    harms = [(harm(block), place) for place, block in blocks.items() if not block & (board | ~zone)]
    return {"block": min(harms)[1]} if harms and min(harms)[0] < waiting else None


def meetings(turn: Message, game: Message) -> list[Message]:
    ships = [ship for ship in turn["incoming"] if ship["meeting_rows"] and is_dangerous(ship, turn, game)]
    rows = [row for ship in ships for row in range(ship["meeting_rows"][0], ship["meeting_rows"][1] + 1)]
    return [{"ship": "light", "row": row, "flipped": flipped} for row in rows for flipped in (False, True)]


def best_shot(turn: Message, game: Message) -> Optional[Message]:
    rules, energy = game["rules"], turn["me"]["energy"]
    shots = meetings(turn, game) if "light" in turn["can_fire"] else []
    if not shots and (not turn["can_fire"] or turn["generation"] % LOOKING_GAP >= 4):
        return None
    shots = random.sample(shots, min(len(shots), rules["forecasts_a_turn"] // 2))
    shots += [{"ship": ship, "row": core_row(turn, game)} for ship in turn["can_fire"]]
    shots += [some_shot(turn, game) for _ in range(rules["forecasts_a_turn"] - len(shots))]
    best_gain, best = max(((gain(shot, game), shot) for shot in shots), key=lambda pair: pair[0])
    return {"fire": best} if best_gain > LEAST_GAIN or energy >= rules["most_energy"] and best_gain > -3 else None


if __name__ == "__main__":
    play("planner", [purge, shield, best_block, best_shot], reflex=False)
