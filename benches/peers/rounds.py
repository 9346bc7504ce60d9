"""What the scripts that play logic rounds share."""

import json
import os
from collections.abc import Callable, Iterable

CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-back-forward-cache",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    *(["--no-sandbox"] if os.geteuid() == 0 else []),
]


def play_all(answers: Iterable[str], play: Callable[[list[str]], float]) -> None:
    """Prints a line for each round, as ours does. `play` returns the seconds that marking the cells took."""
    for answer in answers:
        print(json.dumps({"ms": {"enter": play(answer.split(",")) * 1000}}), flush=True)
