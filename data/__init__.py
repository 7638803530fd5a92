"""Tables and samples that ship with Quoteproof."""
