import json
import os
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ori.files.confinement import Allowance, ReaderFailed, TooDemanding, client, confined
from ori.files.plaintext import Unreadable, decode, tidy

SMALL = Allowance(cpu_s=1, memory_mb=50, result_mb=1)


def test_each_reading_has_a_process_of_its_own():
    assert len({os.getpid(), confined(SMALL, os.getpid), confined(SMALL, os.getpid)}) == 3


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda n: confined(SMALL, tidy, f" {n} "), range(12))
    assert list(found) == list(map(str, range(12)))


@pytest.mark.parametrize(
    ("reader", "arguments", "error", "words"),
    [
        (bytes, [10**8], TooDemanding, "too large"),
        (bytes, [2 * 2**20], TooDemanding, "too large"),
        (re.findall, ["(a+)+b", "a" * 60], TooDemanding, "too long"),
        (json.loads, ["[" * 10**5], TooDemanding, "nested too deeply"),
        (decode, [b"\1" * 20], Unreadable, "binary data"),
        (json.loads, ["a secret"], ReaderFailed, "^JSONDecodeError$"),
    ],
)
def test_a_reader_that_fails_harms_nothing(reader, arguments, error, words):
    with pytest.raises(error, match=words):
        confined(SMALL, reader, *arguments)
    assert confined(SMALL, tidy, " a ") == "a"


def test_a_lost_server_is_replaced_and_no_file_is_blamed():
    confined(SMALL, tidy, "")
    server = client._server._process
    server.kill()
    server.wait()
    assert confined(SMALL, tidy, " a ") == "a"
