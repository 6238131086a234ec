"""The terms of texts that ship with gakju. Each process would read them again, so they are kept in GAKJU_CACHE."""

import json
import logging
import os
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from tools.core.cache import digest
from tools.core.folders import make_shared_folder
from tools.core.settings import get_settings
from tools.text.terms import Terms, terms_of_each

logger = logging.getLogger(__name__)

ANALYSERS = ("kiwipiepy", "kiwipiepy_model", "pystemmer")


def terms_of_fixed(texts: Sequence[str]) -> list[Terms]:
    """What `terms_of_each` gives. The file is named for the texts and for all the code that reads them."""
    package = Path(__file__).parent
    code = [path.read_bytes().decode() for path in sorted([*package.rglob("*.py"), *package.glob("*.txt")])]
    file = get_settings().gakju_cache / "terms" / f"{digest(texts, code, *map(version, ANALYSERS))}.json"
    with suppress(OSError, ValueError):  # not made yet, or damaged
        return [Terms(words, pairs) for words, pairs in json.loads(file.read_bytes())]
    made = list(terms_of_each(texts))
    draft = file.with_suffix(f".{os.urandom(8).hex()}")
    try:
        make_shared_folder(file.parent)
        draft.write_bytes(json.dumps([(each.words, each.pairs) for each in made], ensure_ascii=False).encode())
        draft.replace(file)
    except OSError as error:
        logger.info("Could not write %s (%s), so each start takes a little longer.", file, error.strerror)
    return made
