"""The script that the program starts for a function: it serves what Function.packed wrote."""

import os
import pickle
import sys
from pathlib import Path


def main(checksum_file: str) -> None:
    folder = os.environ.get("PATHLAB_FUNCTIONS")
    if folder is None:
        sys.exit("this suite has Python functions, so only the script that made it can run it")
    with Path(folder, Path(checksum_file).name).with_suffix(".pickle").open("rb") as packed:
        search_path, _version = pickle.load(packed)
        # This very package, and then whatever the caller could import.
        sys.path[0] = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        from pathlab._protocol import Channel
        sys.path[:] = search_path

        channel = Channel()  # before any of the user's imports can print
        service, graphs, spaces = pickle.load(packed)
    service.serve(channel, graphs, spaces)


if __name__ == "__main__":
    main(sys.argv[1])
