"""Decides which file is which authority."""
