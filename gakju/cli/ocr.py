"""`gakju fetch-ocr`."""

from gakju.cli.app import JsonOption, app
from gakju.cli.output import print_json, showing_progress, stdout


@app.command("fetch-ocr")
def fetch_ocr(as_json: JsonOption = False) -> None:
    """Download the Korean and English data for reading scans and photos. It needs no root."""
    from tools.readers.pdf.ocr_data import fetch_ocr_data

    with showing_progress() as progress:
        folder = fetch_ocr_data(progress)
    if as_json:
        print_json({"folder": str(folder)})
    else:
        stdout.print(f"The OCR data is in {folder}. Scans and photos can now be read.", soft_wrap=True, markup=False)
