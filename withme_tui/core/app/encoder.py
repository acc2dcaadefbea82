"""Which likeness an interview gets, and the one offer to download the sentence encoder."""

from contextlib import suppress
from functools import cache
from pathlib import Path

from withme_tui.core.language.encoder import Encoder
from withme_tui.core.language.likeness import Likeness, word_overlap
from withme_tui.core.settings import Settings

OFFER = (
    "withme follows you better with a small language model that runs on this computer. "
    "Download it once from huggingface.co (24 MB)? Nothing that you type is sent."
)
DECLINED = "Matching by words instead. `withme setup` downloads the model whenever you like."

_OFFERED = "offered"


def encoder_folder(settings: Settings) -> Path | None:
    """Where the encoder is or would go. None when it is off.

    It is the same for everyone and holds nothing personal, so `WITHME_HOME` does not move it.
    """
    if settings.encoder.strip().lower() == "off":
        return None
    if settings.encoder:
        return Path(settings.encoder).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("withme", appauthor=False) / "encoder"


def likeness_for(settings: Settings) -> Likeness:
    """This loads nothing. The first comparison does, unless `load_encoder` came before it."""
    folder = encoder_folder(settings)
    return _encoder_in(folder) if folder else word_overlap


def load_encoder(settings: Settings) -> str:
    """Load the encoder ahead of its use, or after a download. Returns what to tell the person."""
    folder = encoder_folder(settings)
    if folder is None or _encoder_in(folder).load():
        return ""
    if _encoder_in(folder).fault:
        problem = f"The sentence encoder in {folder} could not be loaded"
    elif settings.encoder:
        problem = f"There is no sentence encoder in {folder}"
    else:
        return ""
    return f"{problem}, so withme matches by words. `withme setup` fetches it."


def should_offer(settings: Settings) -> bool:
    """Whether to put `OFFER` to the person: nothing is set, fetched or offered yet."""
    folder = encoder_folder(settings)
    if folder is None or settings.encoder:
        return False
    try:
        return not (_encoder_in(folder).is_present or (folder / _OFFERED).exists())
    except OSError:
        return False


def remember_offer(settings: Settings) -> None:
    """Note that the offer was made, whatever the answer."""
    if folder := encoder_folder(settings):
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            (folder / _OFFERED).touch()


@cache
def _encoder_in(folder: Path) -> Encoder:
    return Encoder(folder)
