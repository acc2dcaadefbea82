"""Killing `withme interview --json` in the middle of its work, and checking what it kept."""

import threading
from random import Random

from tests.json_client import JsonClient
from tests.owners import Owner

# A few turns' worth, so that the moment can fall in any part of one.
_LATEST_SECONDS = 0.05


def kill_and_resume(home, times, seed=0):
    """Returns what went wrong: nothing, if each acknowledged turn was there after each kill."""
    random, owner, faults = Random(seed), Owner(seed), []
    with JsonClient(home) as client:
        acknowledged, unanswered = client.ask(op="start", idea=owner.idea), None
    for kill in range(times + 1):
        with JsonClient(home) as client:
            found = client.ask(op="resume", session_id="last")
            if fault := _fault(found, acknowledged, unanswered):
                faults.append(f"after kill {kill}: {fault}")
            if kill < times and "error" not in found:
                delay = random.uniform(0, _LATEST_SECONDS)
                acknowledged, unanswered = _talk_until_killed(client, found, owner, delay)
    return faults


def _talk_until_killed(client, state, owner, delay):
    """Returns the last reply, and the request after it."""
    # The clock starts after one turn, or nearly every kill would fall among the imports.
    state = client.ask(**_next_request(state, owner))
    threading.Timer(delay, client.process.kill).start()
    while True:
        request = _next_request(state, owner)
        try:
            reply = client.ask(**request)
        except BrokenPipeError:
            reply = None
        if reply is None:
            return state, request
        state = reply


def _next_request(state, owner):
    if state["done"]:
        return {"op": "start", "idea": owner.idea}
    return owner.reply(state["question"]["kind"])


def _fault(found, acknowledged, unanswered):
    """The request in flight may have been stored or not, but only as a whole."""
    if "error" in found or any("damaged" in notice for notice in found["notices"]):
        return found.get("error") or found["notices"]
    if found | {"notices": []} == acknowledged | {"notices": []}:
        return None
    if unanswered and unanswered["op"] == "start":
        return None if len(found["dharma"]) == 1 else "the new interview is not at its first turn"
    if unanswered is None or len(found["dharma"]) != len(acknowledged["dharma"]) + 1:
        return "an acknowledged turn is missing or changed"
    return None if found["dharma"][:-1] == acknowledged["dharma"] else "earlier turns changed"
