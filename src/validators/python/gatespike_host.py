"""The program that holds a Python validator: it imports once, and forks for each call.

Requests and replies are lines of JSON on descriptor 3, so no print can disturb them.
With the arguments LOAD CORPUS, it makes one call by hand.
"""

from __future__ import annotations

import contextlib
import gc
import json
import os
import signal
import sys
import warnings
from collections.abc import Callable
from typing import NoReturn

from gatespike_check import Reply, load, versions
from gatespike_fork import Inheritance, has_threads
from gatespike_loaded import take_loaded, watch_imports

CHANNEL = 3


def send(reply: Reply) -> None:
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()
    # The first line break closes the half line of a fork that was killed.
    rest = memoryview(f"\n{json.dumps(reply)}\n".encode())
    while rest:
        rest = rest[os.write(CHANNEL, rest) :]


def call_and_exit(validate: Callable[[str], Reply], request: Reply) -> NoReturn:
    try:
        os.environ["GATESPIKE_SCRATCH"] = request["scratch"]
        caller = os.getpid()
        reply = validate(request["corpus"])
        # A validator that forks by itself may return twice.
        if os.getpid() == caller:
            send({**reply, "loaded": take_loaded()})
    finally:
        os._exit(0)


def call_in_fork(validate: Callable[[str], Reply], request: Reply, inheritance: Inheritance) -> None:
    threaded = has_threads()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DeprecationWarning)
        pid = os.fork()
    if pid == 0:
        os.setpgid(0, 0)
        send({"fork": {"pid": os.getpid(), "threaded": threaded}})
        inheritance.renew()
        call_and_exit(validate, request)
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    names = {-member.value: member.name for member in signal.Signals}
    send({"exit": {"code": code} if code >= 0 else {"signal": names.get(code, str(-code))}, "done": True})


def serve() -> None:
    os.set_inheritable(CHANNEL, False)
    requests = map(json.loads, os.fdopen(CHANNEL, "rb", closefd=False))
    settings = next(requests)
    inheritance = Inheritance()
    watch_imports()
    validate = load(settings)
    if not callable(validate):
        send({**validate, "loaded": take_loaded(), "done": True})
        return
    inheritance.record()
    # The collector would touch, and so copy, every page of the imports in each fork.
    gc.freeze()
    send({"loaded": take_loaded(), "done": True})
    for request in requests:
        if not settings["fork"]:
            call_and_exit(validate, request)
        call_in_fork(validate, request, inheritance)


def by_hand(settings: Reply, corpus: str) -> int:
    import tempfile

    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as folder:
        os.environ.update(GATESPIKE_SCRATCH=scratch, GATESPIKE_HOST_FOLDER=folder)
        validate = load(settings)
        reply = validate(corpus) if callable(validate) else validate
    if "blockers" not in reply:
        print(json.dumps(reply), file=sys.stderr)
        return 2
    for blocker in reply["blockers"]:
        print(json.dumps(blocker))
    return int(reply.get("rejected", any((one or {}).get("severity") != "warning" for one in reply["blockers"])))


if __name__ == "__main__":
    if len(sys.argv) == 1:
        serve()
    elif sys.argv[1] == "--versions":
        print(json.dumps(versions(sys.argv[2:])))
    else:
        sys.exit(by_hand(json.loads(sys.argv[1]), sys.argv[2]))
