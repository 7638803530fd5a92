"""Serves the task pane, the station and their JSON API. It translates, and decides nothing."""
