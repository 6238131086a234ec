"""Pictures of pages. Safe to call from any thread."""

from tools.document.geometry import Box
from tools.readers.pdf.workers.pool import run_call


def render_page(content: bytes, page: int, clip: Box | None = None) -> bytes:
    """A PNG of the page as it is shown, or of the part of it inside `clip`."""
    picture: bytes = run_call(content, "render", page, clip, name="The PDF")
    return picture
