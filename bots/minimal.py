"""The smallest bot: it fires whatever it can at a random row, and lets its reflexes defend."""

import json
import random
import sys

game = json.loads(input())
random.seed(game["seed"])
print(json.dumps({"name": "minimal"}), flush=True)

for line in sys.stdin:
    turn = json.loads(line)
    answer: dict[str, object] = {"wait": 12}
    if turn["can_fire"]:
        row = random.randint(*game["arena"]["firing_rows"])
        answer = {"fire": {"ship": turn["can_fire"][0], "row": row, "flipped": False}}
    print(json.dumps(answer), flush=True)
