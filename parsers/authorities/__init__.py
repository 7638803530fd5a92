"""How authorities are named. The readers of briefs and of sources share it."""
