"""Defines the JSON API, and the guards in front of it."""
