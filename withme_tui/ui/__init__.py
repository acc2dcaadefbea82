"""The Textual front end. It draws state and sends actions."""

import os

# Under the kitty key protocol an IME's longer commits arrive as garbage. Textual reads this
# once, on import, so it is set before any module here can import Textual.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
