"""From a folder of texts to findings.

texts ─► annotator ─┐
                    ├─► records ─► filtering ─► writing, report, comparing
saved findings ─────┘                 ▲
                              corrected sheets

Only scoring imports spaCy, so a question put to saved findings doesn't wait for it.
"""

from ..reading.collection import Collection
from ..reading.documents import Document
from .checking import check_sheet, compare_coders
from .cluster import annotate_on_ray
from .comparing import compare
from .result_files import annotate
from .sampling import check_sample, draw_sample
from .settings import Settings

__all__ = [
    "Collection",
    "Document",
    "Settings",
    "annotate",
    "annotate_on_ray",
    "check_sample",
    "check_sheet",
    "compare",
    "compare_coders",
    "draw_sample",
]
