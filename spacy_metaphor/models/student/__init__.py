"""The student: its network, its pruning, and its int8 graph, written and read back."""
