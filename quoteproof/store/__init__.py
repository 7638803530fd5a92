"""Keeps each brief's drafts and the log of people's acts, and works out where its results stand."""
