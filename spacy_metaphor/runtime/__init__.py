"""The fast runtime, which needs no torch: int8 ONNX inference, and the bundled model."""
