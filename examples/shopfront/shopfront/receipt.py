"""Prints receipts. Prices are in the currency's smallest unit, and include VAT."""

from shopfront.settings import Settings


def render(settings: Settings, prices: dict[str, int]) -> str:
    total = sum(prices.values())
    vat = round(total * settings.vat_percent / (100 + settings.vat_percent))
    rows = [*prices.items(), ("Total", total), (f"VAT {settings.vat_percent}%", vat)]
    return "\n".join([settings.name, *(f"{label:<24}{amount / 100:>8.2f}" for label, amount in rows)])
