from spacy_metaphor.lexicons.domains import DomainLexicon


def test_a_users_row_may_be_a_verb_as_it_was_found():
    lexicon = DomainLexicon([("soared", "", "FLIGHT", "")])
    assert lexicon.domains_of("Soared", "VERB") == ("FLIGHT",)
    assert lexicon.domains_of("soars", "VERB") == ("HEIGHT",)


def test_an_exported_noun_does_not_capture_a_verb():
    ours = DomainLexicon()
    exported = DomainLexicon(ours.entries, replace=True)
    for word in ("remains", "building", "ground", "saw", "left", "wound", "bearing"):
        assert exported.domains_of(word, "VERB") == ours.domains_of(word, "VERB")
