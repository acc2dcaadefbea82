"""The four dharma dimensions, called qualities here to tell them from an interview's five."""

from typing import Literal, get_args

Quality = Literal["mindfulness", "emptiness", "nonDuality", "boundlessCare"]
QUALITIES: tuple[Quality, ...] = get_args(Quality)

NAMES: dict[str, str] = {
    "mindfulness": "Mindfulness",
    "emptiness": "Emptiness",
    "nonDuality": "Non-duality",
    "boundlessCare": "Boundless care",
}
MEANINGS: dict[str, str] = {
    "mindfulness": "notices its own assumptions and checks its reasoning",
    "emptiness": "holds conclusions provisionally and says what would change them",
    "nonDuality": "sees trade-offs and interdependence instead of either/or",
    "boundlessCare": "considers everyone affected, and possible harm",
}
CAVEAT = "The scores describe how a text is written, not whether it is true."
