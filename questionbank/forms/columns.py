"""What each column of a sheet holds."""

from typing import Any

from django import forms

from questionbank.exchange.sheets.columns import LABELS, Columns, find_columns
from questionbank.exchange.sheets.grid import Grid

MAX_COLUMNS, SAMPLES = 100, 3


class SheetForm(forms.Form):
    header = forms.IntegerField(label="Headings are in row", min_value=0, max_value=1_048_576, help_text="0 for none.")

    def __init__(self, data: Any, grid: Grid, index: int) -> None:
        from openpyxl.utils import get_column_letter

        self.grid, self.found = grid, find_columns(grid) or Columns(grid.rows[0].number, ())
        widest = (
            len(self.found.fields) if self.found.fields and not grid.name else max(len(row.cells) for row in grid.rows)
        )
        self.names = [f"column{number}" for number in range(min(widest, MAX_COLUMNS))]
        initial = {"header": self.found.header, **dict(zip(self.names, self.found.fields, strict=False))}
        super().__init__(data, prefix=f"sheet{index}", initial=initial)
        for number, name in enumerate(self.names, 1):
            choices = [("", "Leave it out"), *LABELS.items()]
            self.fields[name] = forms.ChoiceField(
                choices=choices, required=False, label=f"Column {get_column_letter(number)}"
            )

    def clean(self) -> None:
        fields = [self.cleaned_data.get(name) for name in self.names]
        if twice := next((field for field in fields if field and field != "wrong" and fields.count(field) > 1), ""):
            raise forms.ValidationError(f"Two columns are marked “{LABELS[twice]}”. Choose one.")

    def columns(self) -> Columns:
        return Columns(self.cleaned_data["header"], tuple(self.cleaned_data[name] for name in self.names))

    def rows(self) -> list[tuple[forms.BoundField, str, list[str]]]:
        """Each column's field, heading and first cells."""
        header = self.cleaned_data["header"] if self.is_valid() else self.found.header
        headings = next((row.cells for row in self.grid.rows if row.number == header), [])
        below = [row.cells for row in self.grid.rows if row.number > header][:SAMPLES]
        return [
            (
                self[name],
                "".join(c.text for c in headings[n : n + 1]),
                [c.text for row in below for c in row[n : n + 1]],
            )
            for n, name in enumerate(self.names)
        ]
