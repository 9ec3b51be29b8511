"""From a folder of texts to findings.

collection = Collection.read("speeches", metadata="speakers.csv")
annotate(collection, "report.html", group_by="party")
"""

from .annotator import Settings
from .cluster import annotate_on_ray
from .outputs import annotate
from .reading.collection import Collection
from .reading.documents import Document
from .sampling import check_sample, draw_sample

__all__ = [
    "Collection",
    "Document",
    "Settings",
    "annotate",
    "annotate_on_ray",
    "check_sample",
    "draw_sample",
]
