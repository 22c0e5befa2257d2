"""Search by meaning: the models, the process that runs them, and the vectors that they make.

Nothing here knows of chats or ranking. Only `child/` imports NumPy and the models' libraries, and
it never runs in Hermes's process.
"""

from .client import Meaning
from .passages import split_passages
from .values import Drop, Entry, Neighbour, Progress, Put, Reply, Score, Status

__all__ = [
    "Drop",
    "Entry",
    "Meaning",
    "Neighbour",
    "Progress",
    "Put",
    "Reply",
    "Score",
    "Status",
    "split_passages",
]
