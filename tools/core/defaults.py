"""Values that the command shows in `--help`, kept where importing them costs nothing."""

DEFAULT_COLLECTION = "default"
