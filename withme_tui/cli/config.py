"""`withme config`: each setting, where its value came from, and where data lives."""

from collections.abc import Sequence
from pathlib import Path

import click

from withme_tui.cli.opening import opened_workspace
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.config import CONFIG_FILE, Explained, explain_settings
from withme_tui.core.history.database import FILE_NAME as DATABASE_FILE
from withme_tui.core.language.clean import clean

# One long path or URL should not push every other row's source off the screen.
_WIDEST_COLUMN = 28


@click.command("config")
@click.option("--test-llm", is_flag=True, help="Send the model three short test messages instead.")
def command(test_llm: bool) -> None:
    """Show each setting, where its value came from, and where data lives.

    Flags come first, then environment variables, then config.toml, then defaults.
    """
    with opened_workspace() as workspace:
        (_test_model if test_llm else _show_settings)(workspace)


def _show_settings(workspace: Workspace) -> None:
    settings = [_setting_row(one) for one in explain_settings(workspace.folders.config)]
    _echo_table([("Setting", "Value", "From"), *settings])
    click.echo()
    _echo_table(_places(workspace))


def _test_model(workspace: Workspace) -> None:
    model = workspace.required_model()
    from withme_tui.core.assist.trial import trial

    click.echo(f"Sending test messages to {model.place}.")
    for name, finding in trial(model):
        click.echo(f"{name}: {finding}")


def _setting_row(setting: Explained) -> tuple[str, str, str]:
    if isinstance(setting.value, str):
        value = setting.value or "(not set)"
    else:
        value = str(setting.value).lower().removesuffix(".0")
    return setting.key, value, setting.source


def _places(workspace: Workspace) -> list[tuple[str, str]]:
    from withme_tui.core.app.encoder import encoder_folder
    from withme_tui.core.dharma.telemetry import LOG_NAME
    from withme_tui.core.history.mirror import mirror_path

    folders = workspace.folders
    encoder = encoder_folder(workspace.settings)
    mirror = mirror_path(workspace.settings, folders)
    return [
        ("Config", _place(folders.config / CONFIG_FILE)),
        *zip(("Your packs", "Project packs"), map(_place, workspace.pack_folders), strict=True),
        ("Database", _place(folders.data / DATABASE_FILE)),
        ("Feedback file", _place(mirror) if mirror else "off"),
        ("Encoder", _place(encoder) if encoder else "off"),
        ("Dharma log", _place(folders.data / LOG_NAME)),
    ]


def _place(path: Path) -> str:
    return f"{path.absolute()}{'' if path.exists() else ' (not created yet)'}"


def _echo_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [min(max(map(len, column)), _WIDEST_COLUMN) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        click.echo(clean("  ".join(cells)).rstrip())
