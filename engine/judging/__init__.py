"""Gives each quotation of a pack its verdict."""
