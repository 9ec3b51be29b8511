"""Trainable architectures. All but `architectures` need the [train] extra."""
