"""Metaphor detection for spaCy: `nlp.add_pipe("metaphor_detector")`."""

__version__ = "0.1.0"
