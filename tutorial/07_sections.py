# %% [markdown]
# # Parsing
# `gakju.parse` runs toc_parser on a PDF. It needs no database.

# %% The contents pages are found first, then each heading in the body.
import gakju
from evals.samples import POLICY_PDF

result = gakju.parse(POLICY_PDF)
print(result.job_status, result.engine, "contents on pages", result.toc_pages)
for section in result.sections[:12]:
    print("  " * (len(section.path) - 1) + section.title, f"p.{section.page_start}")

# %% Every rider starts again at 제1조. `path` tells them apart.
for section in result.sections:
    if section.jo.startswith("제1조"):
        print(" > ".join(section.path[-2:]))

# %% Tables come out as Markdown.
print(next(section.text for section in result.sections if section.has_table))

# %% With `out`, you also get a CSV for Excel and two files for each section.
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    csv = Path(gakju.parse(POLICY_PDF, out=folder).csv_path)
    print(*csv.read_text(encoding="utf-8-sig").splitlines()[:3], sep="\n")
