"""The options of the readers of tables and of CLDF, with their help."""

from typing import Annotated

Layout = Annotated[
    str | None, "How the table is laid out: long, languages-in-columns or languages-in-rows."
]
SheetName = Annotated[str | None, "Read this sheet of the workbook."]
HeaderRow = Annotated[int | None, "The number of the header's row, or 0 if there is no header."]
Delimiter = Annotated[str | None, "The character between the cells, or the word tab."]
LanguageColumn = Annotated[str | None, "The heading or number of the column of languages."]
MeaningColumn = Annotated[str | None, "The heading or number of the column of meanings."]
FormColumn = Annotated[str | None, "The heading or number of the column of forms."]
SegmentsColumn = Annotated[str | None, "The column of segments with spaces between them, or none."]
CognateColumn = Annotated[str | None, "The column of cognate classes, or none."]
IdColumn = Annotated[str | None, "The column of word ids, or none."]
SkipColumns = Annotated[str | None, "Leave out these columns. Put commas between them."]
Classes = Annotated[
    str | None, "Say local if the classes start again in each meaning, and else global."
]
Starling = Annotated[bool | None, "Read a negative class as a loan in no set, as Starling does."]
Separators = Annotated[str, "The characters that stand between the synonyms in a cell."]
Missing = Annotated[str | None, "Take these marks for missing words too. Put commas between them."]
NotMissing = Annotated[str | None, "Take these for words, though they look like such marks."]
