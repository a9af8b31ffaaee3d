"""This module reads a file that holds a conversation and questions with known answers."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import click
from pydantic import BaseModel, Field, StrictInt, ValidationError, model_validator

from gieok_contracts.base import Role

MAX_MEGABYTES = 200


class Line(BaseModel):
    role: Role
    text: str = Field(pattern=r"\S")


class Message(Line):
    at: datetime | None = None


class Question(BaseModel):
    query: str = Field(pattern=r"\S")
    context: list[Line] | None = None
    evidence: list[StrictInt]
    """It is empty if the query needs no memory."""
    answer: object = None
    """If it is a span of an evidence message, a quotation of that message counts only with it."""
    kind: str = "other"


class Chat(BaseModel):
    user: str = Field(pattern=r"\S")
    character: str = Field(pattern=r"\S")
    messages: list[Message] = Field(min_length=1)
    questions: list[Question] = Field(min_length=1)

    @model_validator(mode="after")
    def _evidence_exists(self) -> Self:
        for at, question in enumerate(self.questions):
            for index in question.evidence:
                if not 0 <= index < len(self.messages):
                    raise ValueError(
                        f"questions.{at}.evidence: there is no message {index},"
                        f" as they count from 0 to {len(self.messages) - 1}"
                    )
        return self


def read_chat(path: Path) -> Chat:
    return validated(Chat, "recall", path, read_json(path))


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read((MAX_MEGABYTES << 20) + 1)
        if len(content) > MAX_MEGABYTES << 20:
            raise click.ClickException(f"{path} is larger than {MAX_MEGABYTES} MB: split it.")
        return json.loads(content)
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise click.ClickException(f"{path} is not in UTF-8: save it again as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise click.ClickException(f"{path} is not JSON: {error}.") from error


def validated[File: BaseModel](model: type[File], kind: str, path: Path, content: Any) -> File:
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        cause = "it is blank" if first["type"] == "string_pattern_mismatch" else first["msg"]
        cause = f"{field}: {cause}" if field else cause.removeprefix("Value error, ")
        raise click.ClickException(f"{path} is not a {kind} file: {cause}.") from error
