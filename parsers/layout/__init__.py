"""Puts printed lines in reading order, with furniture, line numbers and footnotes told apart."""
