"""The fast runtime: int8 ONNX inference, export, and the bundled model."""
