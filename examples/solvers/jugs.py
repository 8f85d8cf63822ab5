"""Water jugs as a state space, over the protocol and with only the standard library.

A state lists what each jug holds. A move fills a jug, empties one, or pours one into another, and
costs a tenth for each litre that flows. The goal is any state in which a jug holds a wanted amount.
"""

import json
import sys
import time
from collections.abc import Iterator


def moves(state: list[int], sizes: list[int]) -> Iterator[tuple[list[int], float]]:
    for one, held in enumerate(state):
        flows = [{one: sizes[one] - held}, {one: -held}]
        for other in range(len(state)):
            poured = min(held, sizes[other] - state[other]) if other != one else 0
            flows.append({one: -poured, other: poured})
        for flow in flows:
            if flow[one] != 0:
                yield [has + flow.get(jug, 0) for jug, has in enumerate(state)], abs(flow[one]) / 10


def say(message: object) -> None:
    print(json.dumps(message), flush=True)


sizes = json.loads(sys.stdin.readline())["options"]["sizes"]
problems = [{"start": [0] * len(sizes), "test": f"{litres} litres"} for litres in (2, 9, 20)]
say({"ready": True, "problems": problems})
for request in map(json.loads, sys.stdin):
    started = time.perf_counter_ns()
    reply = {"id": request["id"]}
    tested = request.get("are_goals")
    if "moves_from" in request:
        reply["moves"] = [list(moves(state, sizes)) for state in request["moves_from"]]
        tested = [state for listed in reply["moves"] for state, cost in listed]
    if "test" in request:
        reply["goals"] = [int(request["test"].split()[0]) in state for state in tested]
    say({**reply, "time_ns": time.perf_counter_ns() - started})
