"""`gakju serve`."""

from contextlib import ExitStack
from typing import Annotated

import typer

from gakju.cli.app import app
from gakju.cli.output import showing_progress, stderr


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="Any but this machine's own needs keys or GAKJU_API_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65_535)] = 2024,
    jobs: Annotated[int, typer.Option(min=1, help="How many runs of the LangGraph API go side by side.")] = 20,
    workers: Annotated[
        int | None,
        typer.Option(min=0, max=64, help="Processes that answer, 500 MB each, or 0. Default: one a core, up to 4."),
    ] = None,
) -> None:
    """Serve the web page, the HTTP API and the three graphs."""
    from gakju.server import launch
    from gakju.server.issuer import roles_by_claim
    from graphs.threads import make_tables
    from tools.core.progress import Progress
    from tools.store.database.connection import open_database

    def announce() -> None:
        url = f"http://{host}:{port}"
        stderr.print(f"Page    {url}/app/\nAPI     {url}", soft_wrap=True)
        stderr.print(f"Studio  https://smith.langchain.com/studio/?baseUrl={url}\nCtrl+C stops it.", soft_wrap=True)

    with ExitStack() as stack:
        with showing_progress() as progress:
            open_database(progress)
            make_tables()  # here a failure is one line, and in the server a traceback
            roles_by_claim()
            launch.check_address(host, port)
            progress(Progress("Starting the server"))
            stack.enter_context(launch.prepared(workers))
        launch.serve(host, port, jobs=jobs, on_ready=announce)
