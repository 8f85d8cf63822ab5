"""The octile distance on a grid, times the option `factor`, as a heuristic for pathlab."""

import json
import math
import sys


def main() -> None:
    greeting = json.loads(input())
    factor = greeting["options"].get("factor", 1)
    with open(greeting["coordinates"], encoding="utf-8") as lines:
        cells = [tuple(map(int, line.split()[2:])) for line in lines if line.startswith("v")]
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        # The grid is undirected, so the request's `side` makes no difference.
        goal_x, goal_y = cells[json.loads(line)["estimates_to"] - 1]
        gaps = ((abs(x - goal_x), abs(y - goal_y)) for x, y in cells)
        estimates = [factor * (max(gap) + (math.sqrt(2) - 1) * min(gap)) for gap in gaps]
        print(json.dumps({"estimates": estimates}), flush=True)


if __name__ == "__main__":
    main()
