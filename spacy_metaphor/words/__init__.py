"""What counts as a word, a function word and a content word."""
