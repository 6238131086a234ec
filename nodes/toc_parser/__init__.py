"""The steps that cut a PDF into sections."""
