"""Finds what is wrong with a citation apart from its quotations. None of it alters a quotation's verdict."""
