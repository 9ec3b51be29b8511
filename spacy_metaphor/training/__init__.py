"""What surrounds `spacy train`: streaming corpora, calibration, folds and teachers."""
