from hypothesis import given, settings
from hypothesis import strategies as st

from tools.document.blocks import Paragraph
from tools.document.tables import Cell, Table, with_spans
from tools.structure.passages.clauses import clauses_of
from tools.structure.passages.pieces import cut_text, text_of
from tools.structure.tree.text import write_text


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.lists(st.sampled_from(["", "a", "b"]), min_size=3, max_size=3), min_size=1, max_size=4))
def test_spans_give_back_the_grid_that_they_were_made_of(grid):
    assert [[cell.text for cell in row] for row in Table(with_spans(grid, Cell)).places()] == grid


def test_every_passage_and_every_row_of_a_long_table_has_both_tiers_of_its_header():
    grid = [
        ["Box", "Cold", "Cold"],
        ["Box", "Member", "Guest"],
        *([f"Box {n}", f"${n}", f"${n}.5"] for n in range(200)),
    ]
    text = write_text([Paragraph("Fees:"), Table(with_spans(grid, Cell), header_rows=2)]).text
    passages = [text_of(text, piece) for piece in cut_text(text)]
    assert len(passages) > 1
    for passage in passages:
        assert clauses_of(passage)[-1].lead.text == "| Box | Cold | Cold | | Box | Member | Guest |"


def test_a_huge_merged_cell_is_repeated_only_in_part():
    grid = [["Item", "Terms"], *([str(n), "word " * 2000] for n in range(100))]
    text = write_text([Table(with_spans(grid, Cell))]).text
    assert "word " * 2000 in text
    assert len(text) < 70_000
