"""The papers' tables, and the model card's, for any pipeline."""
