"""Validates `chesterton.toml`. Loaded only when the cache does not know the file, as pydantic is slow to import."""

import tomllib
from difflib import get_close_matches
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from chesterton.analysis.globs import path_problem, tidy_path
from chesterton.model.errors import UserError
from chesterton.model.source import Settings


def _inside_the_root(written: str) -> str:
    path = tidy_path(written)
    if problem := path_problem(path):
        raise ValueError(f"`{written}` {problem}")
    return path


_Path = Annotated[str, AfterValidator(_inside_the_root)]


class _SettingsFile(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    decisions: list[_Path] = []
    failures: list[_Path] = []
    notes: list[_Path] = []
    staging: _Path = ""
    exclude: list[_Path] = []
    language: Literal["", "en", "zh"] = ""


def parse_settings(path: str, raw: bytes) -> Settings:
    try:
        file = _SettingsFile.model_validate(tomllib.loads(raw.decode("utf-8-sig")))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8; save it as UTF-8") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{path} is not valid TOML: {error}") from error
    except ValidationError as error:
        problems = [_explain(str(problem["loc"][0]), problem["type"], problem["msg"]) for problem in error.errors()]
        raise UserError(f"{path}: {'; '.join(problems)}") from error
    return Settings(
        decisions=tuple(file.decisions),
        failures=tuple(file.failures),
        notes=tuple(file.notes),
        staging=file.staging,
        exclude=tuple(file.exclude),
        language=file.language,
    )


def _explain(key: str, kind: str, message: str) -> str:
    if kind == "extra_forbidden":
        close = get_close_matches(key, Settings._fields, n=1)
        hint = f"did you mean `{close[0]}`?" if close else f"the keys are {', '.join(Settings._fields)}"
        return f"`{key}` is not a setting ({hint})"
    if kind == "list_type":
        return f'`{key}` must be a list of globs, such as {key} = ["docs/*.md"]'
    return f"`{key}`: {message.removeprefix('Value error, ')}"
