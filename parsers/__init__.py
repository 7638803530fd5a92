"""Files in, pack out: Word text, quotations, citations, attribution and source pages."""
