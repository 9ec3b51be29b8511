"""From a Doc to windows of word pieces and back. Serves torch and ONNX alike."""
