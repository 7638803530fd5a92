"""The local server: task pane, station and their JSON API. It translates, and decides nothing."""
