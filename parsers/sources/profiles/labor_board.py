"""The National Labor Relations Board gives a slip decision's number only at the foot of its first page."""

from parsers.sources.profiles.profile import Profile

PROFILE = Profile(name="labor_board", signs=r"^\d{3} NLRB No\. \d+$", furniture=r"^\d{3} NLRB No\. \d+$")
