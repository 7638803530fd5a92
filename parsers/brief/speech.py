"""Holds the words with which a brief says that what follows is someone else's."""

import re

SAYS = (
    r"\b(?:sa(?:ys?|id|ying)|h(?:olds?|eld|olding)|wr(?:ote|ites?|iting)|read(?:s|ing)?|t(?:old|ells?)|f(?:ound|inds?|inding)"
    r"|puts? it|[Aa]ccording to|in the words of|as follows|ma(?:de|kes?) clear|sets? (?:out|forth)|t(?:aught|eaches)"
    r"|(?:stat|provid|not|observ|conclud|argu|declar|requir|defin|describ|emphasiz|recogniz|acknowledg|conced|alleg"
    r"|characteriz|rul|opin|determin|advis|quot|reiterat|continu|authoriz|mandat|prescrib|urg|summariz|agre|stipulat)(?:e[sd]?|ing)"
    r"|(?:explain|reason|assert|contend|claim|insist|warn|caution|instruct|direct|respond|answer|ask|remark|add|call"
    r"|maintain|suggest|prohibit|allow|command|report|comment|confirm|order|stress|announc|complain|point)(?:s|e[sd]|ing)?"
    r"|(?:testif|repl|specif|clarif)(?:y|ies|ied|ying)|(?:admit|permit)(?:s|ted|ting)?)\b"
)
"""A pattern for a verb of saying, in any tense."""
SAYING = re.compile(SAYS)
"""Capitals count, since "United States" and "Rules" say nothing."""
SPEAKER = r"(?:[QA][.:]|(?:Question|Answer|\[?[A-Z][A-Z. ’'-]{2,30}\]?|(?:The|M[rs]s?\.|Dr\.) [A-Z][\w’'-]+):)"
"""A pattern for the label before a speaker's turn in a transcript."""
