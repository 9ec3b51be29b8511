"""The closed list of words that are never content words in a text without tags."""

_PREPOSITIONS = """
    aboard about above across after against along alongside amid amidst among amongst around as at
    atop before behind below beneath beside besides between beyond by despite down during except
    for from in inside into like near of off on onto out outside over per since than through
    throughout till to toward towards under underneath unlike until unto up upon versus via with
    within without
"""
_DETERMINERS = """
    a an the this that these those all another any both each either every neither no some such
    what whatever which whichever whose
"""
_PRONOUNS = """
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
    it its itself we us our ours ourselves they them their theirs themselves who whom whoever
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something there
"""
_CONJUNCTIONS = """
    and or but nor although because how if though unless when whenever where whereas wherever
    whether while whilst why
"""
_AUXILIARIES = """
    am is are was were be been being can ca could may might must ought shall should will wo would
    not n't 's 'm 're 've 'd 'll
"""
# Taggers learnt from today's English take these for nouns and verbs.
ARCHAIC_WORDS = frozenset(
    """
    thou thee thy thine thyself ye aught naught yon whoso whosoever whatsoever
    doth dost doeth doest didst hath hast hadst wast wert shalt canst couldst mayst mayest mightst
    shouldst wouldst 't tis twas twere twill 'tis 'twas 'twere 'twill
    ere lest whence whither wherefore wherein whereby whereof whereon whereupon wherewith
    betwixt twixt 'twixt gainst 'gainst neath 'neath o'er
    """.split()  # noqa: SIM905
)
# Auxiliaries beside "thou", and content words elsewhere.
THOU_VERBS = frozenset({"art", "wilt"})

FUNCTION_WORDS = ARCHAIC_WORDS.union(
    (_PREPOSITIONS + _DETERMINERS + _PRONOUNS + _CONJUNCTIONS + _AUXILIARIES).split()
)
