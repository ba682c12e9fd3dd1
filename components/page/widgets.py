"""Places the React components of ``assets/widgets/``, as Dash components."""

from typing import Any

from dash.development.base_component import Component


class Widget(Component):
    """``Widget("Control", name="lr")``. The properties are those that its JavaScript takes."""

    _namespace = "vfnn"

    def __init__(self, kind: str, children: Any = None, /, **properties: Any) -> None:
        self._type, self._prop_names = kind, ["children", *properties]
        self._valid_wildcard_attributes: list[str] = []
        super().__init__()  # for each argument, it would search for a package of that namespace
        vars(self).update(children=children, **properties)
