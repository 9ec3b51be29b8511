"""A bundle is a whole model: its encoder, heads, schema, thresholds, language and word lists.

    settings.json    the format, schema, window, and which heads score metaphors
    tokenizer.json
    encoder.onnx     from word pieces to vectors, and to the linear outputs
    misnet.onnx, usages.npz; gcn.onnx; meanings.onnx    the heads, any of which may be missing
    *.tsv            the word lists

It is stored as a zip file of those parts. The package's own is a folder.
"""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import onnxruntime
from spacy.tokens import Doc

from ..encoding.pieces import PieceTokenizer
from ..errors import DamagedWeightsError, InputError
from ..features.usages import UsageTable
from ..lexicons.lists import WordLists, package_lists
from ..schema import Floats, Output, Schema

FORMAT_VERSION = 3
SHIPPED = Path(__file__).with_name("bundled")

# All that can still be done if the user imported ONNX Runtime before this package.
onnxruntime.disable_telemetry_events()

# Pipes are made and loaded one by one. Those with the same model must get the same bundle.
_loaded: WeakValueDictionary[str, "Bundle"] = WeakValueDictionary()


class Bundle:
    def __init__(self, parts: Mapping[str, bytes]) -> None:
        self.parts = parts
        self.settings: dict[str, Any] = json.loads(parts["settings.json"])
        if self.settings["format"] > FORMAT_VERSION:
            raise InputError("This model was saved by a later spacy-metaphor. Please upgrade.")
        self.schema = Schema.from_dict(self.settings["schema"])
        # What each head that scores metaphors needs, and its calibration. The first is the default.
        self.architectures: dict[str, dict[str, Any]] = self.settings["architectures"]
        # The latest pass of the encoder, for the next pipe, as long as its first Doc lives.
        self.latest: WeakKeyDictionary[Doc, Any] = WeakKeyDictionary()
        self._sessions: dict[str, onnxruntime.InferenceSession] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return load_bundle, (self.to_bytes(),)

    @cached_property
    def checksum(self) -> str:
        sums = sorted((name, zlib.crc32(data)) for name, data in self.parts.items())
        return hashlib.sha256(repr(sums).encode()).hexdigest()[:16]

    @property
    def version(self) -> str:
        return self.settings.get("version") or f"{self.settings['name']}-{self.checksum[:8]}"

    @cached_property
    def tokenizer(self) -> PieceTokenizer:
        return PieceTokenizer(self.parts["tokenizer.json"].decode())

    @cached_property
    def lists(self) -> WordLists:
        return WordLists({n: data.decode() for n, data in self.parts.items() if n.endswith(".tsv")})

    @cached_property
    def usages(self) -> UsageTable:
        return UsageTable.from_bytes(self.parts["usages.npz"])

    def module(self, name: str) -> Callable[..., Floats]:
        """The encoder or a head, as a function of its named inputs."""
        if name not in self._sessions:
            self._sessions[name] = _open_session(self.parts[f"{name}.onnx"])
        return lambda **inputs: self._sessions[name].run(None, inputs)[0]

    def changed(self, parts: Mapping[str, bytes] = {}, **settings: Any) -> "Bundle":
        """A copy with more or other parts and settings."""
        kept = {name: value for name, value in self.settings.items() if name != "version"}
        return make_bundle({**self.parts, **parts}, kept | settings)

    def calibrated(self, learnt: Mapping[str, Any], head: str | None) -> "Bundle":
        """A copy with what calibration learnt. Each head has its own for "metaphor"."""
        learnt, architectures = dict(learnt), dict(self.architectures)
        if head:
            own = Output("metaphor").calibrated(architectures[head]["calibration"])
            own = own.calibrated(learnt.pop("metaphor"))
            values = {"scale": own.scale, "shift": own.shift, "thresholds": own.thresholds}
            architectures[head] = architectures[head] | {"calibration": values}
        schema = self.schema.calibrated(learnt).to_dict()
        return self.changed(schema=schema, architectures=architectures)

    def to_bytes(self) -> bytes:
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            for name, data in sorted(self.parts.items()):
                archive.writestr(zipfile.ZipInfo(name), data)
        return file.getvalue()


def make_bundle(parts: Mapping[str, bytes], settings: Mapping[str, Any]) -> Bundle:
    """Word lists that `parts` lacks are the package's, if it has any for the language."""
    lists = package_lists(settings["schema"]["language"]).texts
    written = json.dumps({**settings, "format": FORMAT_VERSION}).encode()
    own = {**parts, "settings.json": written}
    return _shared(Bundle({name: text.encode() for name, text in lists.items()} | own))


def shipped_bundle() -> Bundle:
    if (bundle := _loaded.get(str(SHIPPED))) is None:
        parts = {path.name: path.read_bytes() for path in SHIPPED.iterdir()}
        bundle = _loaded[str(SHIPPED)] = make_bundle(parts, json.loads(parts["settings.json"]))
    return bundle


def load_bundle(data: bytes) -> Bundle:
    if not data.startswith(b"PK"):
        return _from_one_graph(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _shared(Bundle({name: archive.read(name) for name in archive.namelist()}))
    except (zipfile.BadZipFile, KeyError) as error:
        raise DamagedWeightsError(str(error)) from error


def _shared(bundle: Bundle) -> Bundle:
    return _loaded.setdefault(bundle.checksum, bundle)


def _from_one_graph(data: bytes) -> Bundle:
    """Formats 1 and 2: an encoder that gives only linear outputs, and ends with its SHA-256."""
    checksum = hashlib.sha256(data[:-66]).hexdigest()
    if checksum.encode() != data[-64:]:
        raise DamagedWeightsError("they don't match their checksum")
    metadata = _open_session(data).get_modelmeta().custom_metadata_map
    settings = json.loads(metadata["settings"])
    schema = Schema.from_dict(settings.get("schema"))
    if settings["format"] == 1:
        schema = schema.calibrated({"metaphor": {"threshold": round(settings["threshold"], 6)}})
    settings |= {"schema": schema.to_dict(), "architectures": {}, "static_scales": False}
    settings["width"] = 0
    parts = {"encoder.onnx": data, "tokenizer.json": metadata["tokenizer"].encode()}
    return make_bundle(parts, settings | {"version": f"{settings['name']}-{checksum[:8]}"})


def _open_session(graph: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A pool of such calls keeps all cores busy, while owning no thread that a fork could lose.
    options.intra_op_num_threads = 1
    # Inputs differ in size, so a plan of one call's memory seldom fits the next.
    options.enable_mem_pattern = False
    # The encoder is written fused. The optimiser would swap in a far slower layer norm.
    options.add_session_config_entry(
        "optimization.disable_specified_optimizers", "SkipLayerNormFusion"
    )
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
