"""The difference of a document and an edited copy is exactly the edits."""

import random
from copy import deepcopy
from dataclasses import dataclass, field

import pytest

from tools.document.model import SourceFile
from tools.readers.prose import read_markdown
from tools.structure.diff import diff_sections
from tools.structure.tree.sections import build_tree

SYLLABLES = "가나라마바사아자차카타파하고노로모보소오초코토포호구누루무부수우주추"
BOILERPLATE = ["이", "특별약관에서", "정하지", "않은", "사항은", "보통약관을", "따릅니다"]


@dataclass(eq=False)
class Article:
    name: str
    sentences: list[list[str]]
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    was: int | None = None  # its number before the edits


@dataclass
class Contract:
    name: str
    articles: list[Article]


class Author(random.Random):
    def word(self):
        return "".join(self.choices(SYLLABLES, k=self.randint(3, 5)))

    def sentence(self):
        return [*(self.word() for _ in range(self.randint(6, 10))), "합니다"]

    def article(self):
        return Article(f"{self.word()} {self.word()}", [self.sentence() for _ in range(self.randint(2, 4))])

    def contract(self, name):
        articles = [*(self.article() for _ in range(self.randint(3, 6))), Article("준용규정", [list(BOILERPLATE)])]
        for number, article in enumerate(articles, 1):
            article.was = number
        return Contract(name, articles)

    def reword(self, article):
        sentence = self.choice(article.sentences)
        place, edit = self.randrange(len(sentence) - 1), self.choice(["insert", "delete", "replace", "sentence"])
        if edit == "sentence":
            article.sentences.insert(self.randint(0, len(article.sentences)), new := self.sentence())
            article.added.append(" ".join(new))
        if edit in ("delete", "replace"):
            article.removed.append(sentence.pop(place))
        if edit in ("insert", "replace"):
            sentence.insert(place, word := self.word())
            article.added.append(word)


def sections_of(contracts, author=None):
    """With an `author`, it is laid out anew: other brackets, line breaks and spaces."""
    lines = []
    for contract in contracts:
        lines.append(f"# {contract.name}")
        for number, article in enumerate(contract.articles, 1):
            lines.append(f"## 제 {number} 조 【{article.name}】" if author else f"## 제{number}조({article.name})")
            gap = author.choice([" ", "\n\n"]) if author else " "
            text = gap.join(" ".join(sentence) + "." for sentence in article.sentences)
            is_edited = article.added or article.removed or not article.was
            lines.append(text.replace(" ", "", 3) if author and not is_edited else text)
    return build_tree(read_markdown(SourceFile("terms.md", "\n\n".join(lines).encode()))).sections


def edited(old, author):
    """A copy with random edits, and the changes that these should give."""
    new, expected = deepcopy(old), []
    for contract in new:
        if author.random() < 0.4:
            gone = contract.articles.pop(author.randrange(len(contract.articles) - 1))
            expected.append(("removed", gone.name))
        for article in contract.articles[:-1]:
            if author.random() < 0.3:
                author.reword(article)
        if author.random() < 0.4:
            contract.articles.insert(author.randrange(len(contract.articles)), author.article())
        if author.random() < 0.3:
            contract.articles.insert(0, contract.articles.pop(-2))
    renamed = author.choice(new[1:])
    old_word, new_word = renamed.name.split()[0], author.word()
    renamed.name = renamed.name.replace(old_word, new_word)
    expected.append(("changed", renamed.name, [old_word], [new_word]))
    new[1:] = author.sample(new[1:], 4)
    for contract in new:
        for number, article in enumerate(contract.articles, 1):
            if not article.was:
                expected.append(("added", article.name))
            elif article.added or article.removed:
                expected.append(("changed", article.name, article.removed, article.added))
            elif article.was != number:
                expected.append(("renumbered", article.name))
    return new, expected


@pytest.mark.parametrize("seed", range(40))
def test_the_difference_is_exactly_the_edits(seed):
    author = Author(seed)
    old = [
        author.contract("보통약관"),
        *(author.contract(f"{author.word()} {author.word()} 특별약관") for _ in range(4)),
    ]
    new, expected = edited(old, author)

    after = sections_of(new, author)
    before = sections_of(old)
    difference = diff_sections(before, after)

    found = []
    for change in difference.changes:
        name = (after[change.new.section - 1] if change.new else before[change.old.section - 1]).name
        found.append((change.kind, name, *((change.removed, change.added) if change.kind == "changed" else ())))
    assert sorted(found) == sorted(expected)
    assert difference.unchanged == len(after) - sum(kind != "removed" for kind, *_ in expected)
