"""Makes what a check shows and writes: the commented copy, results, report, summary and page pictures."""
