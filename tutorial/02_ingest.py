# %% [markdown]
# # Ingest
# Ingesting cuts a document into passages that follow its articles, and stores them in a collection.

# %% Two samples come with gakju: a made-up Korean travel policy and an English manual.
import gakju
from evals.samples import MANUAL_PDF, POLICY_PDF

report = gakju.ingest([POLICY_PDF, MANUAL_PDF], collection="tutorial")
for file in report.files:
    print(file.source, file.status, file.passages, "passages")

# %% Doing it again costs almost nothing: the files are unchanged.
print([file.status for file in gakju.ingest([POLICY_PDF, MANUAL_PDF], collection="tutorial").files])

# %% Markdown, text and JSON work too. One bad file does not stop the others.
import tempfile
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    note = Path(folder, "umbrella.md")
    note.write_text("# 우산보험\n## 제1조(보상한도)\n우산 1개당 2만원까지 보상합니다.", encoding="utf-8")
    broken = Path(folder, "broken.pdf")
    broken.write_text("not a PDF")
    report = gakju.ingest([note, broken], collection="tutorial", replace=True)

for file in report.files:
    print(file.status, file.error or file.source)
