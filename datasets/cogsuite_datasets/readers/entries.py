"""The cells of a table once their roles are known, whatever its layout was."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from cogsuite_datasets.readers.code_columns import Conventions
from cogsuite_datasets.readers.headings import Role


@dataclass(frozen=True)
class Entries:
    """A row for each cell of forms, with tidy languages and meanings.

    `clean` forms have no comments to take out. In a `grid` every language has a cell in every
    row, so an empty or repeated one beside a synonym says nothing. `unread` has the headings
    of the columns that were left out, and `absent` the roles that an export has no column for.
    """

    columns: Mapping[Role, Sequence[str]]
    lines: Sequence[int]
    conventions: Conventions = field(default_factory=Conventions)
    clean: bool = False
    grid: bool = False
    unread: Sequence[str] = ()
    absent: frozenset[Role] = frozenset()

    def __getitem__(self, role: Role) -> Sequence[str]:
        return self.columns.get(role) or [""] * len(self.lines)

    @property
    def exported(self) -> bool:
        """Whether the table is an export of ours, in which nothing is to be guessed."""
        return Role.EXPORTED in self.columns and not self.grid
