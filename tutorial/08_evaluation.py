# %% [markdown]
# # Evaluating
# Before you trust the answers on your documents, measure them on questions whose answers you know.

# %% A dataset can be a spreadsheet. `page` and `quote` say where the deciding words stand.
import json
import subprocess
import sys
import tempfile
from pathlib import Path

folder = tempfile.TemporaryDirectory()
questions = Path(folder.name, "questions.csv")
questions.write_text(
    """question,source,page,quote,answerable
휴대전화는 얼마까지 보상되나요?,gureum_travel.pdf,10,휴대전화는 1대에 15만원을 한도로,
청약 철회는 며칠 안에 할 수 있나요?,gureum_travel.pdf,8,15일 이내에 청약을 철회,
How soon must I withdraw my application?,gureum_travel.pdf,8,15일 이내에 청약을 철회,
일본 갈 때 비자가 필요한가요?,gureum_travel.pdf,,,no
""",
    encoding="utf-8",
)


def evaluate(*options: str) -> dict:
    """`gakju eval run`, as in a terminal. With `--local`, nothing goes to LangSmith even if you have a key."""
    command = [Path(sys.executable).with_name("gakju"), "eval", "run", questions, "--local", "--json", *options]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)


# %% gakju finds the sample by its name. For documents of your own, add `--docs FOLDER`.
report = evaluate("--target", "rag_workflow", "--threshold", "evidence=0.9", "--threshold", "citation_validity=1")
[answers] = report["experiments"]
for name in ("evidence", "misleading_answers", "right_declines", "wrong_declines", "citation_validity"):
    print(f"{name:20} {answers['figures'][name]['value']:.2f}")

# %% The faults teach more than the means. With no model, an English question finds nothing in a Korean policy.
for case in answers["cases"]:
    print(case["status"], case["input"], case["faults"])

# %% A threshold that is missed makes the command exit with 1, which stops a CI run.
for check in report["thresholds"]:
    print(check["name"], check["wanted"], "met" if check["met"] else "missed")
folder.cleanup()
