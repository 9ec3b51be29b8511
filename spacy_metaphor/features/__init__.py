"""What each head reads beside the encoder's vectors. Serves torch and ONNX alike."""
