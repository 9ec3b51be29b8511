"""Word lists, and how words are looked up in them. Each loads when it is first used."""
