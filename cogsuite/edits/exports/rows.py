"""Tell which word of the dataset each row of an edited export is."""

from collections import Counter
from collections.abc import Mapping, Sequence

from cogsuite.edits.analysis import Analysis
from cogsuite.edits.edit import ADDED, Edit
from cogsuite.edits.exports.marks import Decision, Mark, time_checksum, word_checksum
from cogsuite.edits.words import EditedWords
from cogsuite.wordlist.identity import WordKey, match_words
from cogsuite.wordlist.words import Wordlist

# By word id: the mark that a row was exported with, and a mark of the row as it was last read.
LastRead = Mapping[str, Sequence[str]]


class MarkedRows:
    """The rows of a file, with their cells of AS_EXPORTED. A `line` is a row's place in the file.

    `keys` has each line's word as the file names it, and `ids` the dataset's id for it. `marks`
    says what each line was when it was exported, or else when it was last read.
    """

    def __init__(self, words: Wordlist, marks: Sequence[str | None], log: Sequence[Edit]) -> None:
        self.keys = WordKey.all_of(words)
        self._exported = list(map(Mark.read, marks)) or [None] * len(words)
        self.marks, self.marked = list(self._exported), any(self._exported)
        self.ids: dict[int, str] = {}
        self._copies = Counter(mark.text for mark in self._exported if mark)
        self._times = set(map(time_checksum, log))

    @property
    def tells_view(self) -> bool:
        """Whether the marks say whose sets were exported. Those of release 0.1.0 do not."""
        return any(mark and mark.checksums for mark in self._exported)

    @property
    def view(self) -> str | None:
        """Whose sets were exported: "expert", "inferred", or None for the usual ones."""
        views = Counter(mark.view for mark in self._exported if mark)
        return views.most_common(1)[0][0] if views else None

    def match(self, words: EditedWords) -> None:
        """Find the lines' words by what they say, or by their ids if the marks bear that out."""
        keys = WordKey.all_of(words.wordlist)
        # A row that the user added may have been given any id.
        added = [self.marked and not mark for mark in self.marks]
        own = [
            key._replace(id="") if new else key for key, new in zip(self.keys, added, strict=True)
        ]
        found = match_words(own, keys, complete=False, same_ids=True).places
        self.ids = {line: keys[row].id for line, row in found.items()}
        free = {key.id: key for key in keys}
        for word in self.ids.values():
            del free[word]
        for line, key in enumerate(own):
            now = None if line in self.ids else free.get(key.id)
            if now and any(self._was(line, each) for each in (now, words.logged_key(now))):
                self.ids[line] = free.pop(key.id).id

    def shuffled(self) -> list[int]:
        """Return the lines whose word is that of another line's mark, and not that of their own."""
        owners = {mark.word for mark in self._exported if mark}
        return [
            line
            for line, (key, mark) in enumerate(zip(self.keys, self._exported, strict=True))
            if mark and mark.word != word_checksum(key) in owners and self._copies[mark.text] == 1
        ]

    def go_on_from(self, last: LastRead, words: Wordlist) -> None:
        """If this very export was read before, count only what has changed in it since then."""
        lines = {line: last[word] for line, word in self.ids.items() if word in last}
        if not lines or any(self._text(line) != own[0] for line, own in lines.items()):
            return
        # A row that the user added has no mark to be known by, once its form has been mended.
        lost = [word for word in last.keys() - self.ids.values() if word in words.places]
        for line in sorted(set(range(len(self.keys))) - self.ids.keys()) if lost else ():
            found = [word for word in lost if self._was_read_as(line, *last[word])]
            if len(found) == 1:
                self.ids[line], lines[line] = found[0], last[found[0]]
                lost.remove(found[0])
        for line, (_, then) in lines.items():
            self.marks[line] = Mark.read(then)

    def rows(self, analysis: Analysis) -> dict[int, int]:
        """The row in the analysis of each line's word."""
        places = analysis.sets.wordlist.places
        return {line: places[word] for line, word in sorted(self.ids.items()) if word in places}

    def missing(self, words: Wordlist) -> list[int]:
        """The rows of the words that the file lacks, though it has their language."""
        there, keys = set(self.ids.values()), WordKey.all_of(words)
        languages = {
            *(key.language for key in self.keys),
            *(key.language for key in keys if key.id in there),
        }
        return [
            n for n, key in enumerate(keys) if key.id not in there and key.language in languages
        ]

    def deleted_rows(self) -> int | None:
        """Count the exported rows that the file lacks, or return None if its marks do not tell.

        Copies of a row count once.
        """
        sizes = (mark.exported for mark in self._exported if mark and mark.exported)
        return next((size - len(self._copies) for size in sizes), None)

    def is_foreign(self, line: int, decision: Decision) -> bool:
        """Whether a line was exported with a kind of decision that this store has not seen."""
        mark = self.marks[line]
        return bool(mark and decision in mark.decided and mark.time not in self._times)

    def _was(self, line: int, key: WordKey) -> bool:
        mark = self.marks[line]
        if not mark or not mark.checksums:
            return self.keys[line][1:3] == key[1:3]
        # In another store, the word may have been given both a new name and a new form.
        alike = self.keys[line].language == key.language or self.keys[line].meaning == key.meaning
        edited = alike and self.is_foreign(line, Decision.WORD) and not key.id.startswith(ADDED)
        return edited or mark.is_like(key)

    def _was_read_as(self, line: int, exported: str, read: str) -> bool:
        then = Mark.read(read)
        return bool(then and exported == self._text(line) and then.is_like(self.keys[line]))

    def _text(self, line: int) -> str:
        mark = self._exported[line]
        return mark.text if mark else ""
