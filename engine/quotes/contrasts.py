"""Knows which words of the law are alternatives to each other, so that one cannot stand for another."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from engine.quotes.lexicon import stem

# A line is one question. Its answers are parted by bars, and the words of one answer may stand for each other.
_ANSWERS = """
must shall require requirement mandate mandatory compel obligate oblige | may might can could permit allow authorize \
permissive discretionary optional | should ought encourage recommend advisory | forbid prohibit bar preclude ban
will would | may might can could
plaintiff | defendant
appellant | appellee
petitioner | respondent
movant | nonmovant
prosecution prosecutor government state commonwealth | defense defendant accused
employer | employee worker
landlord lessor | tenant lessee
buyer purchaser vendee | seller vendor
creditor lender | debtor borrower
insurer | insured policyholder
bailor | bailee
licensor | licensee
grantor | grantee
assignor | assignee
mortgagor | mortgagee
trustee | beneficiary | settlor
shipper consignor | carrier | consignee
driver | passenger | pedestrian
doctor physician | patient
attorney lawyer counsel | client
teacher | student
manufacturer | distributor | retailer | consumer
contractor | subcontractor
owner | tenant renter | guest | trespasser
union | employer management
officer police | suspect arrestee
guard warden | inmate prisoner
victim | defendant accused assailant
citizen | alien noncitizen
adult | minor juvenile
congress legislature | court judiciary | president
trial | appellate
principal | agent
husband | wife
father | mother
parent | child subsidiary
judge | jury
majority | dissent | plurality | concurrence
federal | state
civil | criminal
tort | contract
concurrent concurrently | consecutive consecutively
hunch | suspicion | cause
home house dwelling residence | car vehicle automobile
facial facially | applied
general generally | specific specifically
personal | official
jurisdiction | venue
damages | injunction
compensatory | punitive | nominal
legal | equitable
direct directly | indirect indirectly circumstantial consequential
domestic | foreign
interstate | intrastate
joint jointly | several severally
gross | net
profit gain | loss
asset | liability debt
right | duty
floor | ceiling
holding | dictum dicta
whole wholly entire entirely full fully complete completely total totally | partial partially partly
begin start commence | end cease terminate expire
early | late
public | private
legislative | judicial | executive
felony | misdemeanor
fact factual | law legal
substantive | procedural
objective | subjective
actual | constructive | apparent
express explicit expressly explicitly | implied implicit impliedly implicitly
oral orally verbal | written writing
and | or
all every each any | some several few | most many
always invariably | usually generally ordinarily normally typically often frequently | sometimes occasionally
before prior earlier precede | after later subsequent
more greater higher above over exceed increase maximum most longer | less fewer lower below under decrease reduce \
minimum least shorter
within inside | outside beyond
for favor | against
if when where | unless except
first | second | third | fourth | fifth | last
half | double twice | triple treble
january | february | march | april | june | july | august | september | october | november | december
preponderance | convincing | doubt
novo plenary | abuse discretion deferential | clear clearly
rational | intermediate | strict compelling
err improper improperly | proper properly correctly
hour | day | week | month | year
affirm uphold sustain | reverse vacate overrule overturn
grant allow | deny refuse
accept adopt approve agree | reject disapprove
admit include | exclude
win prevail succeed | lose fail
convict conviction guilty liable | acquit acquittal innocent immune
valid enforceable | void | voidable
true correct right accurate | false wrong erroneous mistaken
harmless | harmful prejudicial fatal reversible
sufficient adequate enough | deficient | necessary
broad broadly liberal liberally expansive | narrow narrowly strict strictly
strong strongly heavy great substantial significant | weak weakly light slight minimal trivial
absolute absolutely conclusive | qualified conditional rebuttable
temporary temporarily preliminary interlocutory | permanent permanently final
clear plain | ambiguous vague
same identical | similar | different
possible possibly | probable probably likely | certain certainly
negligent negligently negligence careless carelessly | reckless recklessly recklessness | knowing knowingly intent \
intentional intentionally willful willfully deliberate deliberately | accidental accidentally inadvertent
good | bad
present presence | absent absence
immune exempt | subject amenable liable
create establish enact | abolish repeal eliminate extinguish
waive forfeit | preserve
expand enlarge extend | restrict curtail shorten
aggravate | mitigate
grant approval | denial refusal rejection
affirmance | reversal vacatur
admission inclusion | exclusion
penalty | tax | fee
primary | secondary
superior senior | inferior junior subordinate
prospective prospectively | retroactive retroactively retrospective
unanimous | divided
north | south | east | west
plus | minus
import | export
buy purchase | sell
lend | borrow
hire | fire
"""


@cache
def _answers() -> dict[str, set[tuple[int, int]]]:
    """Returns, by stem, each question that a word answers and which answer it is."""
    table: dict[str, set[tuple[int, int]]] = defaultdict(set)
    for question, line in enumerate(_ANSWERS.strip().splitlines()):
        for answer, words in enumerate(line.split("|")):
            for word in words.split():
                table[stem(word)].add((question, answer))
    return table


def contrast(ours: Collection[str], theirs: Collection[str]) -> bool:
    """Tells whether two runs of words answer one question, and share no answer to it."""
    mine, other = _given(ours), _given(theirs)
    return bool(({question for question, _ in mine} & {question for question, _ in other}) - _agreed(mine, other))


def answers_a_question(word: str) -> bool:
    """Tells whether a word is one of a set of alternatives, and so takes a side."""
    return bool(_given([word]))


def agree(ours: Collection[str], theirs: Collection[str]) -> bool:
    """Tells whether two runs of words give the same answer to some question."""
    return bool(_agreed(_given(ours), _given(theirs)))


def _given(words: Collection[str]) -> set[tuple[int, int]]:
    return {answer for word in words for answer in _answers().get(stem(word), ())}


def _agreed(mine: set[tuple[int, int]], other: set[tuple[int, int]]) -> set[int]:
    return {question for question, _ in mine & other}
