"""The usual names of CLDF's tables and columns, and the terms of its ontology that they bear."""

from typing import Any

TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
BIBLIOGRAPHY = "sources.bib"

# Without metadata, the tables have these names.
FILES = {
    "FormTable": "forms.csv",
    "LanguageTable": "languages.csv",
    "ParameterTable": "parameters.csv",
    "CognateTable": "cognates.csv",
    "CognatesetTable": "cognatesets.csv",
    "BorrowingTable": "borrowings.csv",
}
# IE-CoR's own table of the sets that were borrowed.
LOAN_EVENTS = "loans.csv"

TERM_OF = {
    "ID": "id",
    "Name": "name",
    "Description": "description",
    "Language_ID": "languageReference",
    "Parameter_ID": "parameterReference",
    "Value": "value",
    "Form": "form",
    "Segments": "segments",
    "Comment": "comment",
    "Source": "source",
    "Form_ID": "formReference",
    "Cognateset_ID": "cognatesetReference",
    "Segment_Slice": "segmentSlice",
    "Alignment": "alignment",
    "Target_Form_ID": "targetFormReference",
    "Source_Form_ID": "sourceFormReference",
    "Glottocode": "glottocode",
    "Latitude": "latitude",
    "Longitude": "longitude",
    "Concepticon_ID": "concepticonReference",
}
REFERENCES = {
    "Language_ID": "LanguageTable",
    "Parameter_ID": "ParameterTable",
    "Form_ID": "FormTable",
    "Target_Form_ID": "FormTable",
    "Source_Form_ID": "FormTable",
    "Cognateset_ID": "CognatesetTable",
}
# The ontology has no term for these. The other names are those of WOLD, IE-CoR and Lexibank.
OTHER_NAMES = {
    "Loan": "Loanword Is_Loan Borrowed Borrowing Is_Borrowed",
    "Donor": "Donor_Language Loan_Source",
    "Donor_Form": "Donor_Value Donor_Word",
    "Loan_Certainty": "Borrowed_score",
    "Doubt": "Doubtful Uncertain",
    "Proto_Form": "Root_Form Reconstruction Form",
    "Proto_Language": "Root_Language",
    "Description": "Comment Note",
    "Partial_Cognacy": "COGIDS Partial_Cognates Partial_IDs CROSSIDS ROOTIDS",
    "Ancestor": "Is_Proto Proto",
    "Family": "Family_Name",
}
# Beside the forms these may speak of a word's publication, and not of a loan.
NAMES_AMONG_LOANS = {
    "Donor": "Source_languoid Source_Language",
    "Donor_Form": "Source_word Source_form",
    "Loan_Certainty": "Certainty Confidence Source_certain Certain",
}

_SEPARATORS = {"Segments": " ", "Alignment": " ", "Segment_Slice": " ", "Source": ";"}
_DATATYPES = dict.fromkeys(("Loan", "Doubt", "Ancestor"), "boolean")
_DATATYPES |= dict.fromkeys(("Latitude", "Longitude", "Loan_Certainty"), "decimal")


def described(heading: str) -> dict[str, Any]:
    """CSVW's description of the column that usually has this heading."""
    column: dict[str, Any] = {"name": heading, "datatype": _DATATYPES.get(heading, "string")}
    if heading in TERM_OF:
        column["propertyUrl"] = TERMS + TERM_OF[heading]
    if heading in _SEPARATORS:
        column["separator"] = _SEPARATORS[heading]
    return column
