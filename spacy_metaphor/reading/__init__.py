"""Users' files, as they really save them, turned into documents."""
