"""Editions, and edits of a document's identity."""

from datetime import date

import pytest

from tests.support.ingest import ingest
from tools.core.errors import InputError
from tools.core.validation import checked
from tools.document.model import SourceFile
from tools.store.documents import find_document, summarize_collection
from tools.store.identities import IdentityEdit, edit_identity
from tools.store.products import editions_of


def terms(name, title="Travel Insurance", *, issuer="Cloud", first=0, day="", replace=False):
    """Twenty sentences of a long series, so that two files share those that their ranges share."""
    text = "\n\n".join(f"The insured pays premium {n} under this policy to claim." for n in range(first, first + 20))
    front = f"---\nissuer: {issuer}\neffective_date: {day}\n---"
    return SourceFile(f"{name}.md", f"{front}\n# {title}\n{text}".encode(), replace=replace)


def products(collection):
    grouped = {}
    for document in summarize_collection(collection).documents:
        grouped[document.product_id] = grouped.get(document.product_id, "") + document.doc_id
    return sorted(grouped.values())


def edit(collection, name, **fields):
    return edit_identity(name, checked(IdentityEdit, fields), collection=collection)


@pytest.mark.parametrize("order", ["abc", "acb", "bca"])
async def test_editions_are_one_product_in_any_order_even_if_the_first_and_last_share_little(collection, order):
    files = {name: terms(name, f"Travel Insurance {2020 + n}", first=10 * n) for n, name in enumerate("abc")}
    await ingest(collection, *map(files.get, order))
    assert products(collection) == ["abc"]


async def test_another_name_issuer_or_text_is_another_product(collection):
    others = terms("b", "Domestic Travel Insurance"), terms("c", issuer="Rain"), terms("d", first=18)
    await ingest(collection, terms("a"), *others)
    assert products(collection) == ["a", "b", "c", "d"]


async def test_a_document_with_no_issuer_joins_no_two_issuers(collection):
    await ingest(collection, terms("a"), terms("b", issuer="Rain", first=1), terms("c", issuer=""))
    assert products(collection) == ["ac", "b"]


async def test_a_user_parts_and_joins_editions_for_good(collection):
    await ingest(collection, terms("a", day="2025.1"), terms("b", first=1), terms("c", "Trip Cover", day="2024.1"))
    edit(collection, "b", product_id="other")
    edit(collection, "c", product_id=find_document("a", collection=collection).product_id)
    await ingest(collection, terms("a", day="2025.1"), terms("b", first=2, replace=True), force=True)
    assert products(collection) == ["ac", "b"]
    assert [each.doc_id for each in editions_of(find_document("a", collection=collection))] == ["c", "a"]

    edit(collection, "b", product_id="")
    edit(collection, "c", reset=True)
    assert products(collection) == ["ab", "c"]


async def test_setting_the_issuer_regroups_a_document(collection):
    await ingest(collection, terms("a", issuer="DB손해보험"), terms("b", issuer="", first=8))
    assert products(collection) == ["a", "b"]
    assert edit(collection, "b", issuer="db손보").issuer == "DB손해보험"
    assert products(collection) == ["ab"]
    edit(collection, "b", issuer="Rain")
    assert products(collection) == ["a", "b"]


async def test_an_edit_outlives_a_new_ingest_until_it_is_reset(collection):
    await ingest(collection, terms("a", day="2024.1.1"))
    edit(collection, "a", title=" My\ntitle ", aliases=["trip", "", "trip"], effective_date="2026년 4월", issuer="")
    await ingest(collection, terms("a", first=1, day="2024.1.1", replace=True))
    kept = find_document("a", collection=collection)
    assert (kept.title, kept.aliases, kept.effective_date, kept.issuer) == ("My title", ["trip"], date(2026, 4, 1), "")
    found = edit(collection, "a", reset=True)
    assert (found.label, found.aliases, found.effective_date) == ("Cloud Travel Insurance", [], date(2024, 1, 1))


@pytest.mark.parametrize(
    ("fields", "cause"), [({"effective_date": "2026.13"}, "not one clear date"), ({"title": "x" * 201}, "at most 200")]
)
def test_a_bad_edit_is_refused_with_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        checked(IdentityEdit, fields)


async def test_ingest_says_how_to_set_what_a_policy_does_not_state(collection):
    [warning] = (await ingest(collection, terms("my terms", issuer=""))).warnings
    assert f"`gakju docs set 'my terms' --collection {collection} --issuer ... --effective-date ...`" in warning


async def test_ingest_says_when_one_edition_takes_the_place_of_another(collection):
    await ingest(collection, terms("a", day="2024.1"))
    corrected = await ingest(collection, terms("a", first=1, day="2024.1", replace=True))
    [lost] = (await ingest(collection, terms("a", first=2, day="2025.1", replace=True))).warnings
    [both] = (await ingest(collection, terms("a", first=3, day="2026.1"))).warnings
    assert corrected.warnings == []
    assert "was the edition of 2024-01-01" in lost and "To keep both" in lost
    assert "--replace would lose the edition of 2025-01-01" in both
