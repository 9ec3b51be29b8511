"""The ways in which people write yes and no."""

from ...errors import InputError

_YES = ("1", "1.0", "1,0", "yes", "y", "true", "m", "metaphor", "b-metaphor", "i-metaphor")
_NO = ("0", "0.0", "0,0", "no", "n", "false", "l", "literal", "o")
LABELS = {
    **dict.fromkeys(_YES, True),
    **dict.fromkeys(_NO, False),
    **dict.fromkeys(("", "_", "?")),
}


def parse_label(cell: str, place: str) -> bool | None:
    """True for a metaphor, False for a literal word, None for no verdict."""
    try:
        return LABELS[cell.strip().casefold()]
    except KeyError:
        raise InputError(
            f'{place} has the label "{cell}". Use 1 for a metaphor, 0 for a literal word, '
            "or leave it empty."
        ) from None
