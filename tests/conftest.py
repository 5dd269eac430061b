import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which is not part of the repository."""
    folder = Path(os.environ.get("TEMPORD_CORPORA") or ROOT / "output" / "corpora")
    if not (folder / "MATRES").is_dir():
        pytest.skip("needs the corpora: set TEMPORD_CORPORA to their folder")
    return folder
