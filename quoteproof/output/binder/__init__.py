"""Makes the binder: one PDF of the pages that a brief cites, highlighted, indexed and linked."""
