"""PDF to sections. The only package that imports PyMuPDF."""
