"""Question packs in TOML, and their loader."""
