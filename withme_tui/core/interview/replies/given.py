"""A reply as it arrives."""

from typing import NamedTuple, Self

from withme_tui.core.model.questions import Question


class Given(NamedTuple):
    """Words, a choice counted from 1 with its words, or neither for a skip."""

    text: str = ""
    choice: int | None = None
    takes_recommendation: bool = False

    @classmethod
    def typed(cls, text: str, question: Question) -> Self:
        """Typing a choice's number, or its very words, is taking it."""
        said = text.rstrip(".。").casefold()
        for number, choice in enumerate(question.choices, 1):
            if said in (str(number), choice.casefold()):
                return cls(choice, number)
        return cls(text)

    @property
    def words(self) -> str:
        """What the person wrote themselves."""
        return "" if self.choice else self.text
