"""The first bytes and the size of the files that the PDF reader takes."""

MAX_BYTES = 250_000_000
HEADER_WITHIN = 1024  # bytes
PHOTO_SIGNATURES = {b"\x89PNG\r\n": "png", b"\xff\xd8\xff": "jpg", b"II*\0": "tif", b"MM\0*": "tif"}


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:HEADER_WITHIN]


def photo_format(content: bytes) -> str | None:
    return next((ending for start, ending in PHOTO_SIGNATURES.items() if content.startswith(start)), None)
