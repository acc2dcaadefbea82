"""The conversation's keys, in the order of the key bar."""

from textual.binding import Binding

GAUGES = (
    "The gauges only guide the questions. Uncertainty is how much is still unknown, and "
    "“3/7” how many of the things worth asking are covered. Reward rates a question before it is "
    "asked; KL is the part taken off for a repeat or an odd shape.\n\n"
    "Dharma is how rounded the picture is: whether it names its assumptions (Mindfulness), what "
    "could prove it wrong (Emptiness), its trade-offs (Non-duality) and everyone affected "
    "(Boundless care). Patience counts the turns since it last rose."
)
HELP = (
    "Plain words work too: “none”, “no preference”, “I don't know yet”, “what do you mean?”, "
    "“what do you recommend?”, “write it up”.\n\n"
    "Click a choice to take it, an idea to insert it, a draft to be asked it, or any number "
    "to see why. Hold Shift to select text with the mouse.\n\n" + GAUGES
)
# A priority key is the text box's own whenever its action does not apply.
KEYS = [
    Binding("enter", "send", show=False, tooltip="Send the answer"),
    Binding("ctrl+n", "skip", "skip", tooltip="Skip this question"),
    Binding("ctrl+r", "undo", "undo", tooltip="Undo the last step"),
    Binding(
        "up",
        "heard",
        show=False,
        key_display="↑",
        tooltip="Correct how the last answer was read",
        priority=True,
    ),
    Binding("f9", "restore", show=False, tooltip="Restore what was just set aside"),
    Binding("ctrl+y", "confirm", show=False, tooltip="Take the marked choice", priority=True),
    Binding("ctrl+y", "fetch_encoder", show=False, tooltip="Download the encoder", priority=True),
    Binding("ctrl+o", "spec", "spec", tooltip="Open the spec, to correct it line by line"),
    Binding("ctrl+s", "show_spec", "spec beside", tooltip="Show the growing spec, not the gauges"),
    Binding("ctrl+s", "show_gauges", "gauges", tooltip="Show the gauges, not the growing spec"),
    Binding("f4", "scores", "scores", tooltip="Open every score, with its reasons"),
    Binding("ctrl+l", "drafts", "drafts", tooltip="Pick another draft, or score your own"),
    Binding("ctrl+f", "finish", "finish", tooltip="Finish now"),
    Binding("ctrl+t", "note", "thought", tooltip="Add a thought that nobody asked for"),
    Binding("f5", "explain", "why ask?", tooltip="Why do you ask?"),
    Binding("ctrl+g", "editor", "editor", tooltip="Write the answer in $EDITOR"),
    Binding("f8", "model", "model", tooltip="Choose a model, and what it may see"),
    Binding("tab", "next_idea", show=False, tooltip="Insert the next idea, to edit"),
    Binding("escape", "escape", show=False),
    Binding(
        "pageup",
        "page(-1)",
        show=False,
        key_display="PgUp PgDn",
        tooltip="Scroll back through the conversation",
        priority=True,
    ),
    Binding("pagedown", "page(1)", show=False, priority=True),
]
