"""`spacy debug`, on the configs as shipped."""

import re
from contextlib import suppress

import pytest
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data

from .corpus import CONFIGS, small_settings

NAMES = sorted(path.name for path in CONFIGS.glob("*.cfg"))


@pytest.mark.parametrize("name", NAMES)
def test_debug_config_and_debug_data_run(name, corpus, tiny_encoder, capsys):
    settings = small_settings(name, corpus, tiny_encoder)
    debug_config(CONFIGS / name, overrides=settings)
    # A corpus this small can fail spaCy's check of its size, after all the others have run.
    with suppress(SystemExit):
        debug_data(CONFIGS / name, config_overrides=settings, silent=False)
    assert re.search(r"[1-9]\d* training docs(?s:.*)Summary", capsys.readouterr().out)
