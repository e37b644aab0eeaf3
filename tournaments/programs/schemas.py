"""The answers to a program. Nothing reaches it but through these fields."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from tournaments.programs.errors import STATUSES

Check = Annotated[str, Field(description="The check's key, the same in every language.")]


class ProgramError(BaseModel):
    error: str = Field(json_schema_extra={"enum": list(STATUSES)})
    message: str = Field(description="The cause, for people to read.")
    causes: list[str] = Field(description="The same, one by one, such as each fault of a file.")


class Finding(BaseModel):
    check: Check
    outcome: Literal["failed", "warning", "excepted", "passed"]
    article: str | None
    text: str
    remedy: str | None


class Unmatched(BaseModel):
    number: int = Field(description="The start number.")
    name: str = Field(description="As the file has it.")


class Need(BaseModel):
    check: Check
    who: Literal["arbiter", "officer"] = Field(description="Who must answer. The officer grants exceptions.")
    text: str


class Version(BaseModel):
    version: int
    part: int = Field(description="0 for the whole event.")
    state: Literal[
        "draft", "submitted", "returned", "approved", "refused", "replaced", "withdrawn", "history"
    ]
    note: str | None = Field(description="The officer's note, if the report was returned.")
    page: str = Field(description="Where the arbiter goes on, after signing in.")


class CheckedVersion(Version):
    from_program: bool = Field(description="If false, a person brought it, and its details are left out.")
    sha256: str | None = Field(default=None, description="Of its file.")
    findings: list[Finding] = Field(default=[], description="Empty once the report is approved or replaced.")
    remarks: list[str] = Field(default=[], description="From reading the file.")
    unmatched: list[Unmatched] = Field(default=[], description="The arbiter must say who these are.")
    needs: list[Need] = Field(default=[], description="What keeps a program from sending this draft.")
    can_send: bool = False
    fingerprint: str | None = Field(default=None, description="Names exactly this draft, to send it.")


class Reading(BaseModel):
    state: Literal["running", "refused"]
    percent: int
    causes: list[str] = Field(description="Why the file was refused.")


class Cover(BaseModel):
    key: str = Field(
        description="`whole`, `part`, `last_part`, `activity`, or the number of a part to correct."
    )
    text: str


class Results(BaseModel):
    event: int = Field(description="The id of the token's event.")
    name: str
    page: str = Field(description="The event's page for its arbiters.")
    covers: list[Cover] = Field(description="What the next file can cover.")
    reading: Reading | None = Field(description="The latest file's job, while it runs or if it was refused.")
    report: CheckedVersion | None = Field(
        description="Null before the first, and while there is a `reading`."
    )
    versions: list[Version] = Field(description="All that are in use, such as each part of a league.")
