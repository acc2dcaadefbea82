"""The five dimensions of an idea, and the sections of the spec that they fill."""

from collections.abc import Mapping
from typing import Literal, get_args

Dimension = Literal["purpose", "data", "behavior", "constraints", "quality"]

# This order also breaks ties between equally uncertain dimensions.
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)

Uncertainties = Mapping[Dimension, float]

Section = Literal[
    "context",
    "motives",
    "out_of_scope",
    "functional",
    "data",
    "non_functional",
    "acceptance",
    "assumptions",
    "risks",
]

USUAL_SECTION: Mapping[Dimension, Section] = {
    "purpose": "context",
    "data": "data",
    "behavior": "functional",
    "constraints": "non_functional",
    "quality": "acceptance",
}
