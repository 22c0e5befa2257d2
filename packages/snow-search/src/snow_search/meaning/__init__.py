from .client import Meaning
from .values import Drop, Entry, Neighbour, Progress, Put, Status, Wanted

__all__ = ["Drop", "Entry", "Meaning", "Neighbour", "Progress", "Put", "Status", "Wanted"]
