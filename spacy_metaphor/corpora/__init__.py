"""Readers that turn public corpora into reference Docs, one module a corpus."""
