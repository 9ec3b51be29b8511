"""`spacy debug`, on the configs once `spacy init fill-config` has completed them."""

import re
from contextlib import suppress

import pytest
from spacy.cli.debug_config import debug_config
from spacy.cli.debug_data import debug_data
from spacy.cli.init_config import fill_config

from spacy_metaphor.configs import INSTALLED

from .corpus import small_settings


@pytest.mark.parametrize("name", INSTALLED)
def test_debug_config_and_debug_data_run(name, corpus, tiny_encoder, tmp_path, capsys):
    fill_config(filled := tmp_path / "filled.cfg", INSTALLED[name])
    settings = small_settings(name, corpus, tiny_encoder)
    debug_config(filled, overrides=settings)
    # A corpus this small can fail spaCy's check of its size, after all the others have run.
    with suppress(SystemExit):
        debug_data(filled, config_overrides=settings, silent=False)
    assert re.search(r"[1-9]\d* training docs(?s:.*)Summary", capsys.readouterr().out)
