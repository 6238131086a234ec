"""One line of `gakju doctor`'s report."""

from typing import Literal

from pydantic import BaseModel

Status = Literal["ok", "warning", "broken"]


class Check(BaseModel):
    """`detail` of a warning or a broken check ends with what to do."""

    name: str
    status: Status
    detail: str


def check(name: str, status: Status, detail: object) -> Check:
    return Check(name=name, status=status, detail=str(detail))
