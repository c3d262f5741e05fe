"""The fork server: it imports each reader once, and forks a child for each file.

multiprocessing's own may not be used from a daemonic process, which Django Q's workers are.
"""

import gc
import os
import pickle
import resource
import signal
import socket
from contextlib import suppress
from importlib import import_module

import psutil

from ori.files.confinement.allowance import ReaderFailed, TooDemanding
from ori.files.plaintext import Unreadable

NAME_BYTES = 128
READY = b"!"
SWELLS = "it is too large once unpacked; split it or save it again"


def serve() -> None:
    """Standard input is a socket, which closes when the process that started this one ends."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    with socket.socket(fileno=0) as control:
        while True:
            module, descriptors, *_ = socket.recv_fds(control, NAME_BYTES, 1)
            if not module:
                os._exit(0)
            with socket.socket(fileno=descriptors[0]) as caller:
                import_module(module.decode().strip())
                gc.freeze()
                if not os.fork():
                    try:
                        control.close()
                        _work_for(caller)
                    finally:
                        os._exit(0)


def _work_for(caller: socket.socket) -> None:
    # Libraries warn in words that quote the file.
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    caller.sendall(READY)
    allowance, reader, arguments = pickle.load(caller.makefile("rb"))
    _lower(resource.RLIMIT_CORE, 0)
    _lower(resource.RLIMIT_CPU, allowance.cpu_s)
    _lower(resource.RLIMIT_AS, psutil.Process().memory_info().vms + allowance.memory_mb * 2**20)
    refusal = answer = pickle.dumps(TooDemanding(SWELLS))
    try:
        answer = pickle.dumps(reader(*arguments))
    except MemoryError:
        pass
    except RecursionError:
        answer = pickle.dumps(TooDemanding("it is nested too deeply; simplify it or save it again"))
    except Unreadable as problem:
        answer = pickle.dumps(problem)
    except Exception as error:  # Parsers fail on a damaged file in every way there is.
        answer = pickle.dumps(ReaderFailed(type(error).__name__))
    caller.sendall(refusal if len(answer) > allowance.result_mb * 2**20 else answer)


def _lower(kind: int, most: int) -> None:
    soft, _ = resource.getrlimit(kind)
    if soft == resource.RLIM_INFINITY or most < soft:
        # macOS refuses to limit memory.
        with suppress(ValueError):
            resource.setrlimit(kind, (most, most))
