"""Reads a till's settings."""

import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    name: str
    country: str
    vat_percent: int
    orders_url: str


def load(path: Path) -> Settings:
    raw = tomllib.loads(path.read_text(encoding="utf-8"))
    if "shop" not in raw:
        raw = upgrade_legacy(raw)
    return Settings(**raw["shop"], orders_url=raw["orders"]["url"])


def upgrade_legacy(raw: dict) -> dict:
    shop = {"name": raw["shop_name"], "country": raw["country"], "vat_percent": round(raw["vat"] * 100)}
    return {"shop": shop, "orders": {"url": f"https://{raw['order_host']}"}}
