"""Serve one notebook. Requests and replies are lines of JSON: see ../runner_process.py."""

import json
import os
import sys

from .isolation import fix_random_sources, hide_modules, write_data_files
from .session import Session


def main() -> None:
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    # What the notebook prints is discarded, and input() raises EOFError.
    null_device = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(null_device, descriptor)

    def send(message: object) -> None:
        replies.write(json.dumps(message) + "\n")

    send("ready")
    setup = json.loads(requests.readline())
    write_data_files(setup.pop("data_files"))
    hide_modules(setup.pop("hidden_modules"))
    fix_random_sources()
    sys.path.append("")  # a kernel can import modules that are beside the notebook
    session = Session(send, **setup)
    send({"result": session.cell_indices})
    for line in requests:
        method, arguments = json.loads(line)
        send({"result": getattr(session, method)(**arguments)})


if __name__ == "__main__":
    main()
