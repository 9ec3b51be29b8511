"""The two pipes, with their gold labels and scorers."""
