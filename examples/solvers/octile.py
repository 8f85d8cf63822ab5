"""The octile distance on a grid, times the option `factor`, as a heuristic for pathlab."""

import json
import math
import sys


def main() -> None:
    greeting = json.loads(input())
    if "width" not in greeting:
        sys.exit("the octile distance needs a grid")
    # Moves follow the rows and columns, even where a robot's map is turned in the world.
    step = greeting["options"].get("factor", 1) * greeting.get("resolution", 1)
    with open(greeting["graph"], encoding="utf-8") as lines:
        count = next(int(line.split()[2]) for line in lines if line.startswith("p"))
    cells = [(node % greeting["width"], node // greeting["width"]) for node in range(count)]
    print(json.dumps({"ready": True}), flush=True)
    for line in sys.stdin:
        # The grid is undirected, so the request's `side` makes no difference.
        goal_x, goal_y = cells[json.loads(line)["estimates_to"] - 1]
        gaps = ((abs(x - goal_x), abs(y - goal_y)) for x, y in cells)
        estimates = [step * (max(gap) + (math.sqrt(2) - 1) * min(gap)) for gap in gaps]
        print(json.dumps({"estimates": estimates}), flush=True)


if __name__ == "__main__":
    main()
