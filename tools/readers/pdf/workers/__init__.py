"""The processes in which PyMuPDF runs."""
