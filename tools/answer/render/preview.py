"""What a reader gets at once, while a model writes the answer."""

from tools.answer.claims import Answer
from tools.answer.render import markdown
from tools.answer.render.phrases import phrases_for


def closest_provisions(question: str, quoted: Answer) -> str:
    """The key quotes of an answer made with no model, under a line that says so. Empty if it has none."""
    phrases, citations = phrases_for(question), {cite.n: cite for cite in quoted.citations}
    quotes = [
        markdown.block_quote(
            [citations[n] for n in claim.citations],
            f"*{phrases.omitted.format(count=claim.omitted)}*" if claim.omitted else "",
        )
        for claim in quoted.claims
        if claim.supported and claim.part == "summary" and claim.role
    ]
    return "\n\n".join([f"**{phrases.preview}**", *quotes]) if quotes else ""
