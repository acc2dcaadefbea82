"""`withme mcp`: interviews, specs and plan checks for coding agents."""

import inspect
import json
from collections.abc import Callable
from functools import wraps
from threading import Lock
from typing import Any

import click

from withme_tui import __version__
from withme_tui.cli.mcp_prompts import INSTRUCTIONS, interview
from withme_tui.cli.mcp_tools import Tools
from withme_tui.core.app.workspace import Workspace
from withme_tui.core.errors import WithmeError
from withme_tui.core.plans.rulings import HOW_TO_RULE
from withme_tui.remote.download import fetch

_READ_ONLY = ("get_spec", "resume_interview", "list_interviews")
# Undo drops a step, an edit takes words out of the spec, and an export can replace a file.
_DESTRUCTIVE = ("steer", "edit", "settle", "export_spec")
# A reference may be a URL, and an answer may name one or agree to fetch one.
_OPEN_WORLD = ("start_interview", "pick_up_spec", "answer")
_MORE = {"score_answer": f"\n{HOW_TO_RULE}"}


@click.command("mcp")
def command() -> None:
    """Serve coding agents over the Model Context Protocol, on standard input and output."""
    try:
        from mcp.server import MCPServer
        from mcp.server.mcpserver.exceptions import ToolError
        from mcp.types import CallToolResult, TextContent, ToolAnnotations
    except ImportError as error:
        raise WithmeError(
            "The MCP server needs version 2 of the mcp package. "
            "Reinstall withme with its mcp extra, or run: pip install 'mcp>=2,<3'"
        ) from error

    # The SDK runs each call in a thread of its own, and a session is for one thread at a time.
    lock = Lock()

    def guarded(tool: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(tool)
        def call(**arguments: Any) -> Any:
            try:
                with lock:
                    result = tool(**arguments)
            except WithmeError as error:
                raise ToolError(str(error)) from error
            if isinstance(result, str):
                return result
            # The SDK would indent it, which an agent pays for in every reply.
            text = json.dumps(result, ensure_ascii=False, separators=(",", ":"))
            return CallToolResult(
                content=[TextContent(type="text", text=text)], structured_content=result
            )

        return call

    server = MCPServer(
        "withme", instructions=INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    server.prompt()(interview)
    with Workspace(fetch) as workspace:
        tools = Tools(workspace)
        for name in (name for name in vars(Tools) if not name.startswith("_")):
            tool = getattr(tools, name)
            annotations = ToolAnnotations(
                read_only_hint=name in _READ_ONLY,
                destructive_hint=name in _DESTRUCTIVE,
                open_world_hint=name in _OPEN_WORLD,
            )
            server.add_tool(
                guarded(tool),
                description=f"{inspect.getdoc(tool)}{_MORE.get(name, '')}",
                annotations=annotations,
            )
        server.run()
