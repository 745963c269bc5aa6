"""The vocabulary: kinds of input, the players' terms, and how numbers are written."""
