"""The bundled sample documents."""

import asyncio

import pytest

from evals.samples import MANUAL_PDF, POLICY_PDF


@pytest.fixture(scope="session")
def policy_pdf():
    return POLICY_PDF


@pytest.fixture(scope="session")
def manual_pdf():
    return MANUAL_PDF


@pytest.fixture(scope="session")
def sample_collection(database):
    """The name of a collection that holds both samples, without embeddings. Tests share it, so none may change it."""
    from graphs.calls import ingest

    report = asyncio.run(ingest([POLICY_PDF, MANUAL_PDF], collection="samples"))
    assert not report.failed, report.files
    return report.collection
