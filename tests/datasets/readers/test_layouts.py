"""One small wordlist in the many layouts that people give it."""

import pytest

from tests.datasets.readers.polynesian import BODY, CLASSES, CODED, SETS, WORDS
from tests.files import partition, reading_of, refusal, saved, triples

IN_ROWS = 'Tongan,ua,kulī,vai\nSamoan,lua,maile,vai\nTahitian,piti,ʻurī,"pape, vai"\n'


def long(header, row):
    cells = [dict(zip("lmf", word, strict=True)) for word in WORDS]
    rows = [row.format(**each, c=CLASSES[n], n=n + 1) for n, each in enumerate(cells)]
    return "\n".join([header, *rows, ""])


def each_line(pattern, text):
    return "".join(pattern.format(line, n=n) + "\n" for n, line in enumerate(text.splitlines(), 1))


UNCODED = {
    "wide": "Meaning,Tongan,Samoan,Tahitian\n" + BODY,
    "blank corner": ",Tongan,Samoan,Tahitian\n" + BODY,
    "English in the corner": "English,Tongan,Samoan,Tahitian\n" + BODY,
    "Language in the corner": "Language,Tongan,Samoan,Tahitian\n" + BODY,
    "Word in the corner": "Word,Tongan,Samoan,Tahitian\n" + BODY,
    "unknown corner": "Swadesh list,Tongan,Samoan,Tahitian\n" + BODY,
    "numbered": "No.,Gloss,Tongan,Samoan,Tahitian\n" + each_line("{n},{}", BODY),
    "numbered under #": "#,Gloss,Tongan,Samoan,Tahitian\n" + each_line("{n},{}", BODY),
    "numbered under ID": "ID,Concept,Tongan,Samoan,Tahitian\n" + each_line("S{n},{}", BODY),
    "numbered, no heading": ",,Tongan,Samoan,Tahitian\n" + each_line("{n},{}", BODY),
    "facts about meanings": "POS,Meaning,Tongan,Samoan,Tahitian,Spanish gloss,Notes\n"
    + each_line("noun,{},algo,see Pratt", BODY),
    "titles": "Polynesian, a sample\nCompiled by:,A. B.\n\nMeaning,Tongan,Samoan,Tahitian\n" + BODY,
    "padded titles": "Polynesian,,,\n,,,\nMeaning,Tongan,Samoan,Tahitian\n" + BODY,
    "subgroups above": ",Tongic,Nuclear,Eastern\nMeaning,Tongan,Samoan,Tahitian\n" + BODY,
    "subgroups above, corner merged": "Meaning,Tongic,Nuclear,\nMeaning,Tongan,Samoan,Tahitian\n"
    + BODY,
    "plurals": "Meaning,Tongan,Samoan,Tahitian\n"
    + BODY.replace("kulī,maile", '"kulī, pl. fanga kulī",maile pl. maile'),
    "facts about languages": "Meaning,Tongan,Samoan,Tahitian\nISO,ton,smo,tah\n" + BODY,
    "footer": "Meaning,Tongan,Samoan,Tahitian\n" + BODY + "\nTotal,3,3,4\nSource:,Pratt,,\n",
    "footnote": "Meaning,Tongan,Samoan,Tahitian\n" + BODY + ",,,\n,From field notes,,\n",
    "blank margins": ",,,,,\n,Meaning,Tongan,Samoan,Tahitian,\n" + each_line(",{},", BODY),
    "synonym in a row without meaning": "Meaning,Tongan,Samoan,Tahitian\n"
    + BODY.replace('"pape, vai"', "pape\n,,,vai"),
    "synonym in a repeated row": "Meaning,Tongan,Samoan,Tahitian\n"
    + BODY.replace('"pape, vai"', "pape\nwater,vai,,vai"),
    "synonym on a second line": "Meaning,Tongan,Samoan,Tahitian\n" + BODY.replace(", vai", "\nvai"),
    "meanings last": "Tongan,Samoan,Tahitian,Meaning\nua,lua,piti,two\nkulī,maile,ʻurī,dog\n"
    "vai,vai,pape/vai,water\n",
    "notes beside each": "Meaning,Tongan,Tongan notes,Samoan,Samoan source,Tahitian\n"
    "two,ua,old,lua,Pratt,piti\ndog,kulī,,maile,Pratt,ʻurī\nwater,vai,,vai,,pape/vai\n",
    "Markdown": "| Meaning | Tongan | Samoan | Tahitian |\n|:--- | --- | --- | ---|\n"
    "| two | ua | lua | piti |\n| dog | kulī | maile | ʻurī |\n| water | vai | vai | pape, vai |\n",
    "lined up with spaces": "Meaning  Tongan  Samoan  Tahitian\ntwo      ua      lua     piti\n"
    "dog      kulī    maile   ʻurī\nwater    vai     vai     pape, vai\n",
    "in rows": "Language,two,dog,water\n" + IN_ROWS,
    "in rows, blank corner": ",two,dog,water\n" + IN_ROWS,
    "in rows, Meaning in the corner": "Meaning,two,dog,water\n" + IN_ROWS,
    "in rows, with facts": "Family,Language,two,dog,water,Glottocode,Latitude\n"
    + each_line("Polynesian,{},abcd123{n},-1{n}.5", IN_ROWS),
    "long": long("Language,Concept,Form", "{l},{m},{f}"),
    "long, any order and case": long("WORD,gloss,Doculect", "{f},{m},{l}"),
    "long, in German": long("Sprache;Bedeutung;Wort", "{l};{m};{f}"),
    "long, Word for the meaning": long("Language,Word,Transcription", "{l},{m},{f}"),
    "long, English for the meaning": long("Language,English,Word", "{l},{m},{f}"),
    "long, one unknown heading": long("Language,Concept,Utterance", "{l},{m},{f}"),
    "long, annotated headings": long("Language name,Gloss (English),Form (IPA)", "{l},{m},{f}"),
    "long, from R": long('"","language","concept","form"', '"{n}","{l}","{m}","{f}"'),
    "long, spaced": long("Language , Concept , Form", '"{l}" , "{m}" , "{f}" '),
    "long, Excel's hint": long("sep=;\nLanguage;Concept;Form", "{l};{m};{f}"),
    "long, Value only": long("Language_ID,Parameter_ID,Value", "{l},{m},{f}"),
    "long, meaning once a block": "Concept,Language,Form\ntwo,Tongan,ua\n,Samoan,lua\n"
    ",Tahitian,piti\ndog,Tongan,kulī\n,Samoan,maile\n,Tahitian,ʻurī\nwater,Tongan,vai\n"
    ",Samoan,vai\n,Tahitian,pape; vai\n",
    "long, ID numbers the meanings": long("ID,Language,Concept,Form", "m-{m},{l},{m},{f}"),
    "long, two files joined": long("Language,Concept,Form", "{l},{m},{f}").replace(
        "Tongan,dog", "\ufeffLanguage,Concept,Form\nTongan,dog"
    ),
    "long, Word for the meaning and Translation for the form": long(
        "Language,Word,Translation", "{l},{m},{f}"
    ),
    "long, from R's write.table": long('"language" "concept" "form"', '"{n}" "{l}" "{m}" "{f}"'),
    "long, Value where Form is empty": long(
        "Language,Concept,Value,Form", "{l},{m},{f},{f}"
    ).replace("ua,ua", "ua,"),
    "long, ditto marks": long("Concept,Language,Form", "{m},{l},{f}").replace("dog,Sa", "〃,Sa"),
    "long, a column of synonyms": long("Language,Concept,Form 1,Form 2", "{l},{m},{f},").replace(
        "pape,\nTahitian,water,vai,", "pape,vai"
    ),
    "a footer of credits": "Meaning,Tongan,Samoan,Tahitian\n"
    + BODY
    + "\nNotes:,phonemic,,\nCompiled by,A. B.,,\n* doubtful,,,\n",
    "long, with a footer": long("Language,Concept,Form", "{l},{m},{f}") + "\nChecked in May\n",
}

WITH_CLASSES = {
    "Cog": "Meaning,Tongan,Cog,Samoan,Cog,Tahitian,Cog\n" + CODED,
    "numbered by pandas": "Meaning,Tongan,Cog,Samoan,Cog.1,Tahitian,Cog.2\n" + CODED,
    "suffixed": "Meaning,Tongan,Tongan_COGID,Samoan,Samoan_COGID,Tahitian,Tahitian_COGID\n" + CODED,
    "prefixed": "Meaning,Tongan,cog Tongan,Samoan,cog Samoan,Tahitian,cog Tahitian\n" + CODED,
    "bracketed": "Meaning,Tongan,Tongan (class),Samoan,Samoan (class),Tahitian,Tahitian (class)\n"
    + CODED,
    "no headings": "Meaning,Tongan,,Samoan,,Tahitian,\n" + CODED,
    "Roman numerals": "Meaning,Tongan,,Samoan,,Tahitian,\n"
    + CODED.replace("1", "II").replace("2", "IV"),
    "unknown headings": "Meaning,Tongan,Ety,Samoan,Ety,Tahitian,Ety\n" + CODED,
    "abbreviated headings": "Meaning,Tongan,TON,Samoan,SMO,Tahitian,TAH\n" + CODED,
    "two header rows": "Meaning,Tongan,,Samoan,,Tahitian,\n,Form,Cog,Form,Cog,Form,Cog\n" + CODED,
    "two header rows, corner below": ",Tongan,,Samoan,,Tahitian,\n"
    "Meaning,Word,Class,Word,Class,Word,Class\n" + CODED,
    "two header rows, corner merged": "Meaning,Tongan,,Samoan,,Tahitian,\n"
    "Meaning,Word,Class,Word,Class,Word,Class\n" + CODED,
    "Starling": "Number,Word,Tongan,Tongan #,Samoan,Samoan #,Tahitian,Tahitian #\n"
    "0,,,20,,20,,20\n" + each_line("{n},{}", CODED),
    "classes first": "Meaning,Cog,Tongan,Cog,Samoan,Cog,Tahitian\ntwo,A,ua,A,lua,B,piti\n"
    "dog,A,kulī,B,maile,A,ʻurī\nwater,A,vai,A,vai,B/A,pape/vai\n",
    "classes in a block": "Meaning,Tongan,Samoan,Tahitian,Cog,Cog,Cog\ntwo,ua,lua,piti,a,a,b\n"
    "dog,kulī,maile,ʻurī,a,b,a\nwater,vai,vai,pape/vai,a,a,b/a\n",
    "classes in rows": "Meaning,Tongan,Samoan,Tahitian\ntwo,ua,lua,piti\n,1,1,2\n"
    "dog,kulī,maile,ʻurī\n,1,2,1\nwater,vai,vai,pape/vai\n,1,1,2/1\n",
    "a row for each set": "Meaning,COGID,Tongan,Samoan,Tahitian\ntwo,1,ua,lua,\ntwo,2,,,piti\n"
    "dog,3,kulī,,ʻurī\ndog,4,,maile,\nwater,5,vai,vai,vai\nwater,6,,,pape\n",
    "in rows": "Language,two,two cog,dog,dog cog,water,water cog\nTongan,ua,1,kulī,1,vai,1\n"
    "Samoan,lua,1,maile,2,vai,1\nTahitian,piti,2,ʻurī,1,pape/vai,2/1\n",
    "in rows, classes below": "Language,two,dog,water\nTongan,ua,kulī,vai\nTongan #,1,1,1\n"
    "Samoan,lua,maile,vai\nSamoan #,1,2,1\nTahitian,piti,ʻurī,pape/vai\nTahitian #,2,1,2/1\n",
    "long": long("Language,Concept,Form,Cognate class", "{l},{m},{f},{c}"),
    "long, global": long("Language,Concept,Form,Cognate set", "{l},{m},{f},{m}-{c}"),
    "long, from pandas": long("Language,Concept,Form,COGID", "{l},{m},{f},{c}.0"),
    "long, an unused COGID": long("Language,Concept,Form,COGID,Cognacy", "{l},{m},{f},0,{c}"),
    "ABVD": long("id,language,word_id,word,item,cognacy", "{n},{l},w{m},{m},{f},{c}"),
}


@pytest.mark.parametrize("layout", UNCODED)
def test_the_words_are_the_same_in_every_layout(layout, tmp_path):
    words = reading_of(saved(tmp_path, UNCODED[layout])).words
    assert triples(words) == sorted(WORDS)
    assert partition(words) == []


@pytest.mark.parametrize("layout", WITH_CLASSES)
def test_the_sets_are_the_same_in_every_layout(layout, tmp_path):
    words = reading_of(saved(tmp_path, WITH_CLASSES[layout])).words
    assert triples(words) == sorted(WORDS)
    assert partition(words) == SETS


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (long("Tongue,Idea,Utterance", "{l},{m},{f}"), ["Tongue", "Idea", "utterance"]),
        (long("Tongue,Meaning,Form", "{l},{m},{f}"), ["Tongue", None, None]),
        (long("Language,Idea,Form", "{l},{m},{f}"), [None, "Idea", None]),
        (long("Tongue,Meaning,Utterance", "{l},{m},{f}"), ["1", "2", "3"]),
        (long("Language,Idea,Utterance,Cog", "{l},{m},{f},{c}"), [None, "2", "3"]),
    ],
)
def test_unknown_headings_are_refused_until_they_are_named(text, options, tmp_path):
    path = saved(tmp_path, text)
    assert "-column" in refusal(path)
    named = dict(zip(("language_column", "meaning_column", "form_column"), options, strict=True))
    assert triples(reading_of(path, **named).words) == sorted(WORDS)


def test_a_table_without_a_header_is_refused_until_its_columns_are_numbered(tmp_path):
    assert "header" in refusal(saved(tmp_path, BODY))
    path = saved(tmp_path, long("", "{l},{m},{f}"))
    assert "-column" in refusal(path)
    numbers = {"language_column": "1", "meaning_column": "2", "form_column": "3"}
    assert triples(reading_of(path, header_row=0, **numbers).words) == sorted(WORDS)


@pytest.mark.parametrize(
    "text", ["Just a sentence.\nAnd another, longer.\n", "x,y,z\n1,2,3\n4,5,6\n7,8,9\n", "[1, 2]"]
)
def test_what_is_no_wordlist_is_refused(text, tmp_path):
    assert "list.csv" in refusal(saved(tmp_path, text))


def test_glosses_in_another_language_go_by_the_corner_or_the_option(tmp_path):
    path = saved(tmp_path, "Lengua,dos,perro\nTongan,ua,kulī\nSamoan,lua,maile\nMāori,rua,kurī\n")
    assert reading_of(path).wordlist().meanings == ("dos", "perro")
    turned = reading_of(path, layout="languages-in-columns").wordlist()
    assert turned.languages == ("dos", "perro")


def test_meanings_that_sound_like_headings_are_meanings(tmp_path):
    text = "Language,I,word,name,no,to set,fish\nDutch,ik,woord,naam,nee,zetten,vis\n"
    wordlist = reading_of(saved(tmp_path, text + "Danish,jeg,ord,navn,nej,sætte,fisk\n")).wordlist()
    assert wordlist.meanings == ("I", "word", "name", "no", "to set", "fish")
    text = (
        "Meaning,Dutch,Danish\nword,woord,ord\nlanguage,taal,sprog\nsource,bron,kilde\nI,ik,jeg\n"
    )
    meanings = reading_of(saved(tmp_path, text)).wordlist().meanings
    assert meanings == ("word", "language", "source", "I")


def test_branch_is_a_meaning_among_meanings_and_a_fact_beside_them(tmp_path):
    text = "Language,Branch,leaf,branch,country,root,Country\nDutch,West,blad,tak,land,wortel,NL\n"
    wordlist = reading_of(saved(tmp_path, text)).wordlist()
    assert wordlist.meanings == ("leaf", "branch", "country", "root")


@pytest.mark.parametrize(
    "text",
    [
        "Number,Word,English,English #,German,German #\n1,dog,hound,1,Hund,1\n2,two,two,1,zwei,1\n",
        "Word,English,German\ndog,hound,Hund\ntwo,two,zwei\n",
    ],
)
def test_english_is_a_language_where_word_heads_the_meanings(text, tmp_path):
    wordlist = reading_of(saved(tmp_path, text)).wordlist()
    assert (wordlist.languages, wordlist.meanings) == (("English", "German"), ("dog", "two"))


def test_a_row_of_one_letter_synonyms_is_no_row_of_classes(tmp_path):
    text = "Meaning,A,B\nand,ma,me\n,e,o\ndog,kuri,uli\n"
    words = reading_of(saved(tmp_path, text)).words
    assert [word.form for word in words] == ["ma", "me", "e", "o", "kuri", "uli"]


def test_a_row_of_classes_may_leave_synonyms_uncoded(tmp_path):
    words = reading_of(saved(tmp_path, "Meaning,A,B\ndog,pa/ku,ba/gu\n,1/?,?/?\n")).words
    assert [word.cognate_set for word in words] == ["1", None, None, None]


def test_languages_that_sound_like_headings_are_languages(tmp_path):
    text = "gloss,no,id,Lat,English\nwater,vann,air,aqua,water\nfish,fisk,ikan,piscis,fish\n"
    assert reading_of(saved(tmp_path, text)).wordlist().languages == ("no", "id", "Lat", "English")


def test_language_codes_that_are_words_are_languages(tmp_path):
    text = "Meaning,arh,mot,set,kog\nhand,pa,ba,fa,va\ndog,ta,da,sa,za\n"
    assert reading_of(saved(tmp_path, text)).wordlist().languages == ("arh", "mot", "set", "kog")


def test_a_gloss_that_returns_under_another_number_is_another_meaning(tmp_path):
    text = "No,Gloss,Dutch,Danish\n1,fly,vlieg,flue\n2,fish,vis,fisk\n3,fly,vliegen,flyve\n"
    assert reading_of(saved(tmp_path, text)).wordlist().meanings == ("fly", "fish", "fly (3)")


def test_codes_tell_apart_languages_and_meanings_of_one_name(tmp_path):
    text = "Language,Glottocode,Concept_ID,Concept,Form\nTonga,tong1325,1,fly,lango\n"
    wordlist = reading_of(saved(tmp_path, text + "Tonga,tong1318,2,fly,uluka\n")).wordlist()
    assert wordlist.languages == ("Tonga (tong1325)", "Tonga (tong1318)")
    assert wordlist.meanings == ("fly (1)", "fly (2)")


@pytest.mark.parametrize("rows", ["dog,1,1\nfish,1,2\nsun,1,1\n", "dog,A,A\nfish,A,B\nsun,A,A\n"])
def test_classes_without_forms_are_refused(rows, tmp_path):
    assert "classes alone" in refusal(saved(tmp_path, "Meaning,Tongan,Samoan\n" + rows))


def test_the_dialects_of_a_language_are_lists_of_their_own(tmp_path):
    text = "Language,Dialect,Gloss,Form\nSami,North,two,guokte\nSami,South,two,göökte\n"
    wordlist = reading_of(saved(tmp_path, text + "Frisian,North,two,tau\n")).wordlist()
    assert wordlist.languages == ("Sami (North)", "Sami (South)", "Frisian")


@pytest.mark.parametrize(
    "text",
    [
        "Language,Gloss,Spelling,IPA\nGerman,tooth,Zahn,tsaːn\nEnglish,tooth,tooth,tuːθ\n",
        "Language,Gloss,Word_Form,IPA\nGerman,tooth,Zahn,ts aː n\nEnglish,tooth,tooth,t uː θ\n",
        "Gloss,German,IPA,English,IPA\ntooth,Zahn,[tsaːn],tooth,/tuːθ/\n",
        "Gloss,German,German (IPA),English,English (IPA)\ntooth,Zahn,tsaːn,tooth,tuːθ\n",
    ],
)
def test_a_transcription_beside_a_spelling_gives_its_sounds(text, tmp_path):
    wordlist = reading_of(saved(tmp_path, text)).wordlist()
    assert wordlist.notation == "ipa"
    assert [(w.language, w.form, w.segments) for w in wordlist.words()] == [
        ("German", "Zahn", "ts aː n"),
        ("English", "tooth", "t uː θ"),
    ]


def test_starling_loans_name_no_set_and_lingpy_loans_do(tmp_path):
    text = "Number,Word,A,A #,B,B #,C,C #\n1,dog,pa {pá},1,ko,-1,,-1\n2,two,ta,-1,du,-1,ti,0\n"
    path = saved(tmp_path, text)
    reading = reading_of(path)
    assert [(w.form, w.loan, bool(w.cognate_set)) for w in reading.words] == [
        ("pa", False, True),
        ("ko", True, False),
        ("ta", True, False),
        ("du", True, False),
        ("ti", False, False),
    ]
    assert reading.missing == 1
    pa, ko, *_ = reading_of(path, starling=False).words
    assert pa.cognate_set == ko.cognate_set and ko.loan


def test_a_list_of_one_language_is_named_after_its_file(tmp_path):
    path = saved(tmp_path, "Gloss,IPA,Speaker\ntwo,rua,Mere\ndog,kuriː,Hone\n", "Māori.csv")
    assert triples(reading_of(path).words) == [("Māori", "dog", "kuriː"), ("Māori", "two", "rua")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Meaning,A,B\nhand,pa,ba\n\nMeaning,C,D\nhand,fa,va\n", "line 4: a second table"),
        ("Meaning,A,,Meaning,B\nhand,pa,,dog,da\ndog,ta,,hand,ba\n", "starts in column 4"),
        ("Meaning,A,,B\nhand,pa,ku,ba\ndog,ta,mi,da\n", "column 3 has words but no heading"),
    ],
)
def test_what_would_give_words_to_the_wrong_language_is_refused(text, cause, tmp_path):
    assert cause in refusal(saved(tmp_path, text))
