"""Proves that a check was done: evidence, sign-off, re-checks, disputes, audits and error rates."""
