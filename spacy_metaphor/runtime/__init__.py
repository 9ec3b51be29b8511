"""The fast runtime, which needs no torch: bundles, one pass of their encoder, and their heads."""
