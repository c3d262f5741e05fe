"""Reading a stranger's file in a process of its own, with only so much memory and CPU time.

Each parsing library has its own ways of being made to swell or spin, and a thread cannot be
stopped. This guards resources only: it is no defence against code that takes over the parser.
"""

from ori.files.confinement.allowance import Allowance, ReaderFailed, TooDemanding
from ori.files.confinement.client import confined, prepare

__all__ = ["Allowance", "ReaderFailed", "TooDemanding", "confined", "prepare"]
