"""Defines the values that go to JSON and back: the pack, its sources and the results."""
