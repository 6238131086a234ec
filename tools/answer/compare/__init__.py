"""The same question put to several documents."""
