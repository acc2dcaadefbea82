"""`withme setup`: fetch the sentence encoder."""

import sys

import click

from withme_tui.core.app.encoder import encoder_folder, load_encoder, remember_offer
from withme_tui.core.config import load_settings
from withme_tui.core.errors import WithmeError
from withme_tui.core.files.folders import find_folders
from withme_tui.core.settings import Settings
from withme_tui.remote.encoder import REPOSITORY, fetch_encoder, missing_files


@click.command()
def command() -> None:
    """Download the sentence encoder (24 MB), with which withme matches by meaning.

    It goes into your cache folder, or the folder that the `encoder` setting names, and runs on
    this computer. Everything works without it.
    """
    click.echo(set_up(load_settings(find_folders().config)))


def set_up(settings: Settings) -> str:
    """Fetch what is missing with a progress bar, check that it loads, and say how it went."""
    folder = encoder_folder(settings)
    if folder is None:
        return "The `encoder` setting is off, so nothing was fetched."
    remember_offer(settings)
    if size := sum(file.size for file in missing_files(folder)):
        label = f"Fetching {REPOSITORY} ({size / 1e6:.0f} MB)"
        with click.progressbar(length=size, label=label, file=sys.stderr) as bar:
            fetch_encoder(folder, lambda done, _: bar.update(done - bar.pos))
    if problem := load_encoder(settings):
        raise WithmeError(problem)
    return f"The sentence encoder is ready in {folder}."
