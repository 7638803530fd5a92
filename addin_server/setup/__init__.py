"""Puts the add-in into Word on this computer, and takes it out again."""
