"""Checks a JSON document field by field, for the files that describe a board and its pieces."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Invalid(ValueError):
    """Its one argument names the field and says what is wrong with it."""


class Field:
    """A value, and the path by which a person would find it."""

    def __init__(self, value: "Any", path: str = "") -> None:
        self.value = value
        self._path = path
        self._within: tuple[Field, str | int] | None = None

    @property
    def path(self) -> str:
        """Made only when it is needed, as the board checks hundreds of fields at every start."""
        if not self._within:
            return self._path
        outer, key = self._within[0].path, self._within[1]
        return f"{outer}[{key}]" if isinstance(key, int) else f"{outer}.{key}" if outer else key

    @path.setter
    def path(self, path: str) -> None:
        self._path, self._within = path, None

    def refuse(self, reason: str) -> Invalid:
        return Invalid(f"{self.path or 'the file'} {reason}")

    def has(self, name: str) -> bool:
        if not isinstance(self.value, dict):
            raise self.refuse("must be an object, in { }")
        return self.value.get(name) is not None

    def __getitem__(self, name: str) -> "Field":
        is_there = self.has(name)
        field = self._inner(name, self.value.get(name))
        if not is_there:
            raise field.refuse("is missing")
        return field

    def items(self, fewest: int, most: int) -> "list[Field]":
        if not isinstance(self.value, list):
            raise self.refuse("must be a list, in [ ]")
        if not fewest <= len(self.value) <= most:
            wanted = most if fewest == most else f"{fewest} to {most}"
            raise self.refuse(f"must have {wanted} entries, not {len(self.value)}")
        return [self._inner(place, item) for place, item in enumerate(self.value)]

    def number(self, lowest: float, highest: float) -> float:
        if type(self.value) not in (int, float) or not lowest <= self.value <= highest:
            raise self.refuse(f"must be a number from {lowest} to {highest}, not {self._shown()}")
        return self.value

    def whole(self, lowest: int, highest: int) -> int:
        if type(self.value) is not int or not lowest <= self.value <= highest:
            raise self.refuse(f"must be a whole number from {lowest} to {highest}, not {self._shown()}")
        return self.value

    def one_of(self, choices: tuple) -> str:
        if self.value not in choices:
            raise self.refuse(f"must be one of {', '.join(choices)}, not {self._shown()}")
        return self.value

    def claim(self, taken: dict) -> None:
        """Refuse a value that another field has claimed already."""
        if self.value in taken:
            raise self.refuse(f"is {self._shown()}, and so is {taken[self.value]}")
        taken[self.value] = self.path

    def require_format(self, newest: int) -> None:
        version = self["format"]
        if version.whole(1, 9999) > newest:
            raise version.refuse(f"is {version.value}, but this release reads up to {newest}: upgrade it")

    def _inner(self, key: str | int, value: "Any") -> "Field":
        field = Field(value)
        field._within = self, key
        return field

    def _shown(self) -> str:
        return repr(self.value)[:40]


class Schema:
    """Declares what a value must be. The document's type is generated from the same declaration."""

    def check(self, field: Field) -> None:
        raise NotImplementedError


class Number(Schema):
    def __init__(self, lowest: float, highest: float) -> None:
        self._limits = lowest, highest

    def check(self, field: Field) -> None:
        field.number(*self._limits)


class Integer(Schema):
    def __init__(self, lowest: int, highest: int) -> None:
        self._limits = lowest, highest

    def check(self, field: Field) -> None:
        field.whole(*self._limits)


class Choice(Schema):
    def __init__(self, choices: tuple[str, ...]) -> None:
        self._choices = choices

    def check(self, field: Field) -> None:
        field.one_of(self._choices)


class Array(Schema):
    def __init__(self, item: Schema, fewest: int, most: int) -> None:
        self.item = item
        self._counts = fewest, most

    def check(self, field: Field) -> None:
        for item in field.items(*self._counts):
            self.item.check(item)


class Object(Schema):
    """Unknown fields are ignored."""

    def __init__(self, *fields: tuple[str, Schema], optional: tuple[str, ...] = ()) -> None:
        self.fields = fields
        self.optional = optional

    def check(self, field: Field) -> None:
        for name, schema in self.fields:
            if name not in self.optional or field.has(name):
                schema.check(field[name])
