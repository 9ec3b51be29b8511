from operator import itemgetter

from . import Finding, Record


def figures_of(record: Record) -> list[Finding]:
    return sorted([*record["phrases"], *record["idioms"]], key=itemgetter("start"))
