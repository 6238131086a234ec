"""PDF. The only user of PyMuPDF, always in worker processes."""
