import subprocess
import sys

PROGRAM = """
import threading
from snow_search import background
background._GRACE_SECONDS = 600
begun, read = threading.Event(), threading.Event()

def warm_up():
    begun.set()
    background._exiting.wait()
    background.in_background(read.set, "store")
    read.wait()

background.in_background(warm_up, "warm-up")
begun.wait()
"""


def test_a_warm_up_that_meets_the_exit_does_not_wait_for_work_that_never_starts():
    command = [sys.executable, "-c", PROGRAM]
    ended = subprocess.run(command, capture_output=True, timeout=120, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")
