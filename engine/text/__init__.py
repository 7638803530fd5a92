"""Says what counts as a word, a sentence, a case's name, a court or a docket number."""
