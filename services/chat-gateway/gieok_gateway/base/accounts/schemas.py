from datetime import datetime
from typing import Literal, Self
from uuid import UUID

from pydantic import model_validator

from gieok_contracts.zones import TimeZone
from gieok_gateway.base.accounts.passwords import Login, NewPassword, Password
from gieok_gateway.base.api import Answer, Body, Name


class User(Answer):
    id: UUID
    name: str
    admin: bool
    time_zone: str
    created_at: datetime


class Account(User):
    login: str | None
    """It is null until a password is set."""


TokenKind = Literal["key", "session", "invitation"]


class Token(Answer):
    id: UUID
    name: str
    kind: TokenKind
    created_at: datetime
    expires_at: datetime | None
    may_be_link: bool
    """It is the first key of an account from 0.1.0, whose admin page sent such keys as sign-in links."""


class UserDraft(Body):
    name: Name
    admin: bool = False
    time_zone: TimeZone | None = None
    login: Login | None = None
    password: NewPassword | None = None
    invite: bool = False
    """Answer with an invitation in place of an API key."""

    @model_validator(mode="after")
    def _both_or_neither(self) -> Self:
        if (self.login is None) != (self.password is None):
            raise ValueError("give login and password together")
        return self


class UserChange(Body):
    name: Name | None = None
    time_zone: TimeZone | None = None


class SignIn(Body):
    login: Login
    password: Password


class SignUp(Body):
    name: Name
    login: Login
    password: NewPassword
    time_zone: TimeZone | None = None


class PasswordReset(Body):
    login: Login | None = None
    """It may be left out once the account has one."""
    password: NewPassword


class PasswordChange(PasswordReset):
    current_password: Password | None = None


class TokenDraft(Body):
    name: Name


class Issued(Answer):
    id: UUID
    token: str
    """It is stored as a hash, so it is shown only here."""
    expires_at: datetime | None
    """It is null for an API key."""


class SignInOptions(Answer):
    sign_up: bool
