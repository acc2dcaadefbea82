"""The with-me plugin needs resolved dimensions named in its file, and fails on a count."""

from collections.abc import Iterable

from withme_tui.core.frozen import Json
from withme_tui.core.history.foreign import final_uncertainties, id_of, table
from withme_tui.core.model.dimensions import DIMENSIONS


def has_plugins_shape(records: Iterable[Json]) -> bool:
    """Whether the plugin wrote any of these. An unfinished one shows by an id with no zone."""
    return any(
        isinstance(table(record.get("summary")).get("dimensions_resolved"), list)
        or (record.get("summary", {}) is None and not id_of(record).endswith("Z"))
        for record in records
    )


def with_names(record: Json) -> Json:
    """
    >>> record = {"final_uncertainties": {"purpose": 0.9, "data": 0.2}}
    >>> with_names(record | {"summary": {"dimensions_resolved": 1}})["summary"]
    {'dimensions_resolved': ['data']}
    """
    summary = table(record.get("summary"))
    count = summary.get("dimensions_resolved")
    if type(count) is not int:
        return record
    final = final_uncertainties(record)
    clearest = sorted(DIMENSIONS, key=lambda dimension: final.get(dimension, 1))[:count]
    names = [dimension for dimension in DIMENSIONS if dimension in clearest]
    return record | {"summary": summary | {"dimensions_resolved": names}}
