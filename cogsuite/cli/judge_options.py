"""The help for the options of `cog judge`, which has one for each kind of edit."""

from typing import Any

import typer

# Each option's flag, the name of its value if it takes one, and what it does.
_OPTIONS = {
    "--to": ("SET", "Move the words to this set. Name the set by its id or by a word in it."),
    "--with": ("WORD", "Say that the word is cognate with this one. Can be repeated."),
    "--apart": (None, "Make the words a set of their own."),
    "--apart-from": ("WORD", "Keep the word out of this word's set. Can be repeated."),
    "--merge": ("SET", "Join the word's set with this set."),
    "--confirm": (None, "Confirm the word's set. With -m, confirm all the sets of a meaning."),
    "--alignment": ("ROW", "Give the word's row of the alignment, with - for a gap."),
    "--proto-form": ("FORM", "Give the word's set this proto-form."),
    "--set-note": ("TEXT", "Give the word's set this note."),
    "--loan/--no-loan": (None, "Mark the word as borrowed, or as inherited."),
    "--donor": ("LANGUAGE", "Mark the word as borrowed from this language."),
    "--donor-form": ("FORM", "Give the word of the donor language that was borrowed."),
    "--certainty": ("X", "Say how sure the loan is, from 0 to 1."),
    "--affix/--no-affix": (None, "Mark a morpheme as an affix, or as a root."),
    "--form": ("FORM", "Change the word's written form."),
    "--segments": ("TEXT", 'Change the word\'s segments, as in "m a + t a".'),
    "--note": ("TEXT", "Give the word this note."),
    "--remove": (None, "Take the word out of the dataset."),
    "--add": ("LANGUAGE MEANING FORM", "Add a word."),
    "--rename-language": ("OLD NEW", "Rename a language. A name in use merges the two."),
    "--rename-meaning": ("OLD NEW", "Rename a meaning. A name in use merges the two."),
    "--ancestor": ("LANGUAGE", "Mark this list as a proto-language."),
    "--no-ancestor": ("LANGUAGE", "Mark this list as an ordinary language again."),
    "--proto-sound": (
        "PATTERN SOUND",
        "Give a correspondence pattern its proto-sound, as in: Maori=t,Hawaiian=k t",
    ),
    "--author": ("NAME", "Sign the edits with this name. [default: $COG_AUTHOR]"),
    "--reason": ("TEXT", "Record in the log why you made the edits."),
    "--from": ("FILE", "Read the edits in an edited export, or in a log."),
    "--remove-missing": (None, "With --from, remove the words whose rows the file lacks."),
    "--undo": ("NUMBER", "Take back an edit such as 3, a range such as 3-7, or the last step."),
    "--redo": ("NUMBER", "Put back edits that were taken back, named as for --undo."),
    "--list": (None, "List your edits. In CSV or JSON, this is the log that --from reads."),
    "--doubtful": (None, "List the words whose sets the machine is least sure of."),
}


def option(flag: str) -> Any:
    """Declare one of the options to Typer."""
    metavar, text = _OPTIONS[flag]
    return typer.Option(flag, metavar=metavar, help=text, show_default=False)
