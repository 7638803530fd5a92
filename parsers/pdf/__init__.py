"""PDF files as lines of text in reading order. Nothing outside this package calls PDFium."""
