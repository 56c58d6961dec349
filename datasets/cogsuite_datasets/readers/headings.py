"""Recognise the headings that people give their columns."""

import functools
import re
from collections.abc import Collection, Sequence
from enum import StrEnum

from cogsuite.plugin import tidy
from cogsuite_datasets.readers.cells import without_brackets


class Role(StrEnum):
    """What a column of a table holds."""

    ID = "id"
    LANGUAGE = "language"
    VARIETY = "variety"
    MEANING = "meaning"
    FORM = "form"
    IPA = "IPA"
    VALUE = "original cell"
    SEGMENTS = "segments"
    COGNATE = "cognate class"
    PARTIAL = "partial cognates"
    ALIGNMENT = "alignment"
    LOAN = "loan"
    DOUBT = "doubt"
    COMMENT = "comment"
    NOTATION = "notation"
    EXPORTED = "as exported"
    ROOTS = "morpheme sets across meanings"
    ROLES = "morpheme roles"
    GLOSSES = "morpheme glosses"
    DONOR = "donor"
    DONOR_FORM = "donor form"
    CERTAINTY = "loan certainty"
    FAMILY = "family"
    GLOTTOCODE = "Glottocode"
    LATITUDE = "latitude"
    LONGITUDE = "longitude"
    ANCESTOR = "ancestor"
    CONCEPTICON = "Concepticon id"
    PROTO_FORM = "proto-form"
    SET_NOTE = "set note"
    MORPHEME_PROTO_FORMS = "morphemes' proto-forms"
    MORPHEME_SET_NOTES = "morphemes' set notes"
    SET_LABEL = "set label"


FORM_ROLES = frozenset({Role.FORM, Role.IPA, Role.VALUE, Role.SEGMENTS})

# Best first, as `key` spells them. A name under two roles goes to the first that is still free.
_NAMES = {
    Role.ID: "cogsuiteid id wordid formid lexemeid entryid localid",
    Role.LANGUAGE: """doculect doculects doculectname languagename language languages lang langname
        taxon taxa lect languagevariety sprache langue lengua idioma lingua língua taal язык
        语言 語言 variety dialect languageid doculectid langid languagecode names""",
    Role.VARIETY: "variety dialect languageid doculectid glottocode",
    Role.MEANING: """concept concepts conceptname meaning meanings parametername parameter
        parameterid gloss glosses englishgloss glossenglish englishmeaning concepticongloss sense
        bedeutung konzept begriff sens signification glose significado concepto glosa conceito
        significato concetto betekenis значение swadeshitem 词义 詞義 translation
        conceptid meaningid glossid""",
    Role.FORM: """form forms wordform lexeme counterpart word words orthography orthographic
        orthographicform spelling entry lexicalitem item term reflex lemma headword citationform
        transliteration romanization romanisation response wort mot forme forma palabra palavra
        parola woord слово форма 词 詞 form1 word1""",
    Role.IPA: """ipa ipaform formipa wordipa ipatranscription transcriptionipa rawipa phonetic
        phoneticform phonetictranscription phonform phonemic phonemicform phonemictranscription
        transcription pronunciation transkription transcripción транскрипция""",
    Role.VALUE: "value cell",
    Role.SEGMENTS: "tokens segments ipatokens segmented phonemicsegments",
    Role.COGNATE: """cogid cognatesetid cognateset cognatesets cognateid cognateclass cognateclasses
        cognacyclass cognacy cognate cognates cogset cogclass cognatecode cognategroup cognatenumber
        cognation cog cogn cogs cogno cognateno ccn cc class set etymonid etymon kognat cognat
        cognado cognato crossid rootid""",
    Role.PARTIAL: "cogids morphemesets partialcognacy partialcognates partialids crossids rootids",
    Role.ALIGNMENT: "alignment alignments aligned",
    Role.LOAN: "loan loans loanword isloan borrowed borrowing isborrowed",
    Role.DOUBT: "doubt doubtful uncertain",
    Role.COMMENT: "comment comments note notes remark remarks annotation",
    Role.NOTATION: "notation",
    Role.EXPORTED: "asexported",
}
NAMES = {role: names.split() for role, names in _NAMES.items()}
# These have no say in how a table is laid out, as "family" and "donor" may be meanings too.
_FURTHER_NAMES = {
    Role.ROOTS: "crossids rootids",
    Role.ROLES: "morphemeroles morphemetypes",
    Role.GLOSSES: "morphemes morphemeglosses",
    Role.DONOR: """donor donorlanguage donorlanguages donordoculect donorlanguoid sourcelanguage
        sourcelanguoid loansource loanfrom borrowedfrom borrowingsource""",
    Role.DONOR_FORM: "donorform donorword donorvalue sourceform sourceword loansourceform",
    Role.CERTAINTY: """loancertainty borrowingcertainty donorcertainty borrowedscore loanscore
        loanprobability loanconfidence""",
    Role.FAMILY: "family languagefamily",
    Role.GLOTTOCODE: "glottocode glottolog glottologid glottologcode",
    Role.LATITUDE: "latitude lat",
    Role.LONGITUDE: "longitude lon long lng",
    Role.ANCESTOR: "ancestor isancestor",
    Role.CONCEPTICON: "concepticonid concepticon",
    Role.PROTO_FORM: "protoform protoforms reconstruction",
    Role.SET_NOTE: "setnote setnotes setcomment cognatesetnote",
    Role.MORPHEME_PROTO_FORMS: "morphemeprotoforms",
    Role.MORPHEME_SET_NOTES: "morphemesetnotes",
    Role.SET_LABEL: "setlabel",
}
# These head the meanings only where nothing else does, and the forms are elsewhere.
_GLOSSES = ("word", "words", "item", "english", "swadesh", "definition")

_ABOUT = re.compile(
    r"""(?x) (gloss|glosses|meaning|concept|concepticon\w*|swadesh\w*|translation|definition
    |sources?|references?|refs?|pages?|etymolog(y|ies)|url|notes?|comments?|remarks?|totals?
    |pos|partofspeech|wordclass|category|semantic\w+|domain|glotto\w+|iso|iso639\w*|isocode
    |subgroup|classification|macroarea|latitude|longitude|wlsfam|wlsgen|wcode)"""
)
_ABOUT_LANGUAGES = re.compile(
    r"""(?x) (sub)?family|genus|branch|clade|group|region|area|country|location|locality|code
    |speakers?|informant|consultant|collector|date|abbreviation|e|hh"""
)
_NUMBERS = {"", "id", "no", "nr", "num", "number", "n", "index", "item", "itemno", "code", "rank"}

_BASIC = """i you thou we they he this that who what not all many one two three four five six seven
    eight nine ten big long small woman man person child mother father fish bird dog louse snake
    tree seed leaf root bark skin flesh meat blood bone fat grease egg horn tail feather hair head
    ear eye nose mouth tooth tongue claw foot leg knee hand arm wing belly neck breast heart liver
    drink eat bite see hear know sleep die kill swim fly walk go come lie sit stand give say sun
    moon star water rain river sea salt stone sand earth cloud sky wind snow smoke fire ash ashes
    burn path road mountain red green yellow white black night day year hot warm cold full new old
    good bad round dry wet name house left right"""
_BASIC_MEANINGS = frozenset(_BASIC.split())


@functools.lru_cache(maxsize=4096)
def key(heading: str) -> str:
    """Return one spelling for headings such as Language_ID, language id and LanguageID."""
    return re.sub(r"[\W_]+", "", tidy(heading).casefold())


@functools.lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """The role that a heading names on its own."""
    for name in (key(heading), key(without_brackets(heading)[0])):
        for role, names in NAMES.items():
            if name in names:
                return role
    return None


def roles_in(header: Sequence[str], taken: dict[Role, int] | None = None) -> dict[Role, int]:
    """Find the column of each role that a header names, and add them to those already `taken`."""
    places: dict[str, int] = {}
    for spell in (key, lambda heading: key(without_brackets(heading)[0])):
        for place, heading in enumerate(header):
            if spell is key or not any(key(heading) in names for names in NAMES.values()):
                places.setdefault(spell(heading), place)
    roles = dict(taken or {})
    for role, names in NAMES.items():
        free = [places[n] for n in names if n in places and places[n] not in roles.values()]
        if free:
            roles.setdefault(role, free[0])
    if "asjp" in places and not FORM_ROLES & roles.keys():
        roles[Role.FORM] = places["asjp"]
    for name in _GLOSSES:
        if Role.MEANING not in roles and name in places:
            others = {r: p for r, p in roles.items() if p != places[name]}
            trial = roles_in(header, {**others, Role.MEANING: places[name]})
            if FORM_ROLES & trial.keys() and places[name] not in (taken or {}).values():
                return trial
    return roles


def further_roles_in(header: Sequence[str], taken: Collection[int] = ()) -> dict[Role, int]:
    """Find the columns that say more of a word, or of its language, meaning or set."""
    places = {key(h): place for place, h in reversed(list(enumerate(header))) if place not in taken}
    found = {
        r: [places[n] for n in names.split() if n in places] for r, names in _FURTHER_NAMES.items()
    }
    return {role: own[0] for role, own in found.items() if own}


def is_long_header(header: Sequence[str]) -> bool:
    """Whether a row names columns of languages, meanings and forms."""
    roles = roles_in(header).keys()
    return {Role.LANGUAGE, Role.MEANING} <= roles and bool(FORM_ROLES & roles)


def may_head_meanings(heading: str) -> bool:
    return role_of(heading) is Role.MEANING or key(heading) in _GLOSSES


def is_about(heading: str, languages: bool = False) -> bool:
    """Whether a heading stands over facts about the meanings or the `languages`, and not words."""
    last = re.split(r"[\W_]+", tidy(heading).casefold().strip(".:) "))[-1]
    return bool(
        _ABOUT.fullmatch(key(heading))
        or last in ("gloss", "source", "sources", "etymology", "ref", "reference", "page")
        or (languages and _ABOUT_LANGUAGES.fullmatch(key(heading)))
    )


def may_head_numbers(heading: str) -> bool:
    return key(heading) in _NUMBERS


def basic_share(names: Sequence[str]) -> float:
    """The share of the names that are English glosses of basic vocabulary, as "to eat" is."""

    def is_basic(name: str) -> bool:
        words = re.findall(r"[^\W\d_]+", without_brackets(name)[0].casefold())
        return next((w for w in words if w not in ("to", "the")), "") in _BASIC_MEANINGS

    filled = [name for name in names if name.strip()]
    return sum(map(is_basic, filled)) / max(len(filled), 1)
