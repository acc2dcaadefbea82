"""Which English words carry meaning, and what their inflections share."""

import threading
from functools import lru_cache

import Stemmer

STOP_WORDS = frozenset(
    """a about above actually after again all also am an and any anything are aren't as at be
    because been before being below between both but by can can't cannot could did didn't do does
    doesn't doing don't down during each either else etc even ever every for from get gets go going
    got had has have having he he's her here him his how i i'd i'll i'm i've if in into is isn't it
    it'll it's its just let like lot may me might more most much must my need needs no nor not now
    of off on once one only or other our out over own please quite rather really same shall she
    she's should so some something such than that that's the their them then there there's these
    they they'd they'll they're thing things this those through to too under until up us very want
    wants was we we'd we'll we're we've well were what what's when where whether which while who
    whom whose why will with won't would yes yet you you'd you'll you're your able""".split()
)

# Its own cache is off, because `stem` has one.
_stemmer = Stemmer.Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The part that the inflections of a lower-case English word share.

    >>> stem("booked") == stem("bookings")
    True
    """
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))
