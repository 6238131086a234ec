"""`gakju mcp`."""

from pathlib import Path
from typing import Annotated

import typer

from gakju.cli.app import app
from gakju.cli.output import stderr
from tools.core.errors import InputError


@app.command()
def mcp(
    http: Annotated[bool, typer.Option("--http", help="Listen on 127.0.0.1, for MCP_BASE, instead of stdio.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="With --http. 0 takes a free one.")] = 8765,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where fs_write_csv writes.", show_default="GAKJU_HOME/out")
    ] = None,
) -> None:
    """Serve search, ask and the PDF tools to an MCP client, such as a desktop assistant."""
    import socket

    import uvicorn

    from gakju.mcp_server import LOOPBACK, build_server, http_app
    from tools.core.settings import get_settings

    server = build_server(out.absolute() if out else get_settings().gakju_home / "out")
    if not http:
        server.run("stdio")
        return
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise InputError(f"Cannot listen on port {port}: {error.strerror}. Choose another with --port.") from error
    with listener:
        stderr.print(f"Serving MCP at http://{LOOPBACK}:{listener.getsockname()[1]}/mcp", soft_wrap=True)
        uvicorn.Server(uvicorn.Config(http_app(server), log_level="warning")).run([listener])
