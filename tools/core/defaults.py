"""Values that the command shows in `--help`, kept where importing them costs nothing."""

DEFAULT_COLLECTION = "default"
SURE = 0.88  # with no model, the chance of being right from which a provision is given as the answer
