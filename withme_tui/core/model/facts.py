"""What a document says, before the person has confirmed it."""

from withme_tui.core.frozen import Stored
from withme_tui.core.model.statements import Form, Role, Strength


class Fact(Stored):
    """One sentence, item or piece of code from a document, with what its place there says of it.

    Whatever the structure leaves unsaid is read from the words, as for anything typed.
    """

    text: str
    source: str
    """Empty for text that was typed or pasted."""
    facet: str = ""
    """A base facet's id, where the structure names one."""
    form: Form = "prose"
    lead_in: str = ""
    """The nearest heading or introducing line. One that ends in a colon belongs with the text."""
    role: Role | None = None
    strength: Strength | None = None
    subject: str = ""
    number: str = ""
    """The number that it has in an existing spec, such as R3 or X1."""
    about: int | None = None
    """For a scenario: the position, among the same facts, of the one that it illustrates."""
    ticked: bool = True
    """False for metadata, action items and small talk, which are offered but not chosen."""
