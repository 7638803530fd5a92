"""Tells what the most cited reporters hold: which courts, and which years in which volumes."""

import re
from functools import lru_cache
from itertools import pairwise

from engine.model.identity import ReporterCite
from engine.text.courts import Level

# Volume and year, at intervals. The volumes between are estimated, so the rules that use these allow a margin.
_MILESTONES = {
    "U.S.": "2:1793 5:1803 17:1819 31:1832 60:1857 83:1873 100:1880 163:1896 200:1906 250:1919 300:1937 347:1954 "
    "384:1966 410:1973 450:1981 500:1991 530:2000 550:2007 570:2013 590:2020 603:2024",
    "S. Ct.": "1:1882 40:1920 144:2024",
    "L. Ed. 2d": "1:1957 10:1963 20:1968 35:1973 48:1976 100:1988 121:1992 150:2001 176:2010 200:2018 219:2024",
    "F.": "1:1880 100:1900 200:1912 300:1924",
    "F.2d": "1:1924 100:1939 200:1952 300:1962 400:1968 500:1974 600:1979 700:1983 800:1986 900:1990 999:1993",
    "F.3d": "1:1993 100:1996 200:2000 300:2002 400:2005 500:2007 600:2010 700:2012 800:2015 900:2018 999:2021",
    "F.4th": "1:2021 50:2022 100:2024 165:2026",
    "F. App'x": "1:2001 100:2004 200:2006 300:2008 400:2010 500:2012 600:2015 700:2017 800:2020 861:2021",
    "F. Supp.": "1:1932 100:1951 200:1961 300:1969 400:1975 500:1980 600:1985 700:1988 800:1992 900:1995 999:1998",
    "F. Supp. 2d": "1:1998 100:2000 200:2002 300:2004 400:2005 500:2007 600:2009 700:2010 800:2011 900:2012 999:2014",
    "F. Supp. 3d": "1:2014 100:2015 200:2016 300:2018 400:2019 500:2020 600:2022 700:2023 780:2025",
}
OPEN = 9999
_SPANS = {
    "U.S.": (1754, OPEN),
    "F.3d": (1993, 2021),
    "F. App'x": (2001, 2021),
    "F. Supp.": (1932, 1998),
    "F. Supp. 2d": (1998, 2014),
    "F.R.D.": (1938, OPEN),
    "B.R.": (1979, OPEN),
    "Cal. 4th": (1991, 2016),
    "Cal. 5th": (2016, OPEN),
    "Cal. App. 4th": (1991, 2016),
    "Cal. App. 5th": (2016, OPEN),
}
"""Where the general table of reporters is loose."""
_LEVELS = {
    "U.S.": Level.SUPREME,
    "S. Ct.": Level.SUPREME,
    "L. Ed.": Level.SUPREME,
    "F.": Level.CIRCUIT,
    "F. App'x": Level.CIRCUIT,
    "F. Supp.": Level.DISTRICT,
}
REGIONS = {
    "A.": "Conn Del DC Me Md NH NJ Pa RI Vt",
    "N.E.": "Ill Ind Mass NY Ohio",
    "N.W.": "Iowa Mich Minn Neb ND SD Wis",
    "P.": "Alaska Ariz Cal Colo Haw Idaho Kan Mont Nev NM Okla Or Utah Wash Wyo",
    "S.E.": "Ga NC SC Va WVa",
    "S.W.": "Ark Ky Mo Tenn Tex",
    "So.": "Ala Fla La Miss",
    "Cal.": "Cal",
    "Cal. App.": "Cal",
    "Cal. Rptr.": "Cal",
    "N.Y.": "NY",
    "A.D.": "NY",
    "N.Y.S.": "NY",
}
"""The states whose courts a reporter holds."""
_EXAMPLES = {Level.CIRCUIT: "2d Cir.", Level.DISTRICT: "S.D.N.Y."}


@lru_cache(maxsize=1 << 10)
def family(reporter: str) -> str:
    """Returns a reporter's name without its series: `F.` for `F.3d`."""
    return re.sub(r" ?\d+(?:d|st|nd|rd|th)$", "", reporter)


def level_of(cite: ReporterCite) -> Level:
    """Returns the level of the courts that a reporter publishes."""
    name = family(cite.reporter)
    return Level.STATE if name in REGIONS else _LEVELS.get(name, Level.UNKNOWN)


def serves_many_courts(cite: ReporterCite) -> bool:
    """Tells whether a reporter leaves the court in doubt."""
    regional = " " in REGIONS.get(family(cite.reporter), "")
    return regional or level_of(cite) in _EXAMPLES or cite.reporter in ("WL", "B.R.", "F.R.D.")


def example_court(cite: ReporterCite) -> str:
    """Returns a court to show in advice. A state is never guessed, since a writer might copy it."""
    return _EXAMPLES.get(level_of(cite), "court")


def span(reporter: str, listed: tuple[int, int]) -> tuple[int, int]:
    """Returns a reporter's years. The general table's first is trusted only where one series followed another."""
    dated = family(reporter) != reporter or reporter in REGIONS or reporter in _LEVELS
    return _SPANS.get(reporter, listed if dated else (0, listed[1]))


@lru_cache(maxsize=len(_MILESTONES))
def _milestones(reporter: str) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(map(int, point.split(":"))) for point in _MILESTONES[reporter].split())


def year_of(cite: ReporterCite) -> tuple[int, bool] | None:
    """Returns about when a volume was published, and whether it is past the last that we know and may be later."""
    if cite.reporter not in _MILESTONES or not cite.volume.isdigit():
        return None
    volume = int(cite.volume)
    points = _milestones(cite.reporter)
    for (low, early), (high, late) in pairwise(points):
        if low <= volume <= high:
            return round(early + (late - early) * (volume - low) / (high - low)), False
    return (points[-1][1], True) if volume > points[-1][0] else None
