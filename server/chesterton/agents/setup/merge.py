"""Puts our settings among a user's, and takes them out, touching nothing else."""

from collections.abc import MutableMapping, MutableSequence, Sequence
from copy import deepcopy
from typing import Any

from chesterton.agents.installed import runs_our_hook
from chesterton.agents.setup.documents import Table
from chesterton.agents.setup.plans import Setting
from chesterton.model.errors import UserError


def add(content: Table, settings: Sequence[Setting]) -> None:
    for setting in settings:
        table, key = _tables(content, setting, create=True)[-1], setting.keys[-1]
        present, value = table.get(key), deepcopy(setting.value)
        if not present:
            table[key] = [value] if setting.listed else value
        elif not setting.listed:
            # What the user added to our entry, such as `env`, stays.
            _expect(present, MutableMapping, setting).update({k: v for k, v in value.items() if present.get(k) != v})
        else:
            if isinstance(present, str) and isinstance(value, str):
                table[key] = [present]
            items = _expect(table[key], MutableSequence, setting)
            if value not in items:
                items.append(value)
            _drop_ours(items, value, keeping=[other.value for other in settings if other.keys == setting.keys])


def remove(content: Table, settings: Sequence[Setting]) -> None:
    for setting in settings:
        tables, key = _tables(content, setting, create=False), setting.keys[-1]
        if len(tables) < len(setting.keys) or not (present := tables[-1].get(key)):
            continue
        if isinstance(present, MutableSequence):
            _drop_ours(present, setting.value, keeping=[])
        if not setting.listed or not present or present == setting.value:
            for table, name in reversed(list(zip(tables, setting.keys, strict=True))):
                del table[name]
                if table:
                    break


def _tables(content: Table, setting: Setting, *, create: bool) -> list[Table]:
    """From the top to the one that holds the setting, as far as they exist."""
    tables = [content]
    for key in setting.keys[:-1]:
        if not tables[-1].get(key):
            if not create:
                break
            tables[-1][key] = _empty_table(tables[-1])
        tables.append(_expect(tables[-1][key], MutableMapping, setting))
    return tables


def _empty_table(parent: Table) -> Any:
    import tomlkit

    # Otherwise TOML gets an empty `[mcp_servers]` above `[mcp_servers.chesterton]`.
    return tomlkit.table(is_super_table=True) if isinstance(parent, tomlkit.TOMLDocument) else {}


def _expect(value: Any, kind: type, setting: Setting) -> Any:
    if not isinstance(value, kind):
        raise UserError(f"{setting.file} has something unexpected at `{'.'.join(setting.keys)}`. Nothing was changed")
    return value


def _drop_ours(items: MutableSequence[Any], like: Any, keeping: list[Any]) -> None:
    """Ours are also those that an earlier version wrote, or that name another installation."""
    for index, item in reversed(list(enumerate(items))):
        if item in keeping:
            continue
        handlers = item.get("hooks") if isinstance(item, MutableMapping) else None
        if isinstance(handlers, MutableSequence) and handlers:
            _drop_ours(handlers, None, [])
            ours = not handlers
        elif isinstance(item, MutableMapping):
            ours = item.get("name") == "chesterton" or runs_our_hook(f"{item.get('command')}")
        else:
            ours = isinstance(item, str) and (item == like or runs_our_hook(item))
        if ours:
            del items[index]
