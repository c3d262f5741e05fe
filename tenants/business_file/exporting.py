"""Writes a business file."""

from decimal import Decimal
from typing import Any

import yaml

from ori.config.hooks import hook_modules
from tenants.business_file import office
from tenants.business_file.sections import sections
from tenants.business_file.services import write_services
from tenants.models import Tenant

# Importing these fills `sections` and the periods of retention, this app's share first.
CONTRIBUTORS = [office, *hook_modules("business_file"), *hook_modules("privacy")]
# A list of more characters than this has a line for each item.
SHORT_LIST = 60


def settings_of(tenant: Tenant) -> dict[str, Any]:
    rest = {key: section.write(tenant) for key, section in sections.items()}
    return office.BUSINESS.write(tenant) | write_services(tenant) | rest


def export_business(tenant: Tenant) -> str:
    return yaml.dump(
        settings_of(tenant), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=1000
    )


class _Dumper(yaml.SafeDumper):
    """Lays the file out as a person would."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.Node:
        needs_quotes = text.startswith("“") or not text.isprintable()
        return self.represent_scalar("tag:yaml.org,2002:str", text, '"' if needs_quotes else None)

    def represent_items(self, items: list[Any]) -> yaml.Node:
        is_short = all(isinstance(x, str) for x in items) and len(", ".join(items)) <= SHORT_LIST
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)

    def represent_amount(self, amount: Decimal) -> yaml.Node:
        figures = f"{amount.normalize():f}"
        kind = "float" if "." in figures else "int"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", figures)


_Dumper.add_representer(str, _Dumper.represent_text)
_Dumper.add_representer(list, _Dumper.represent_items)
_Dumper.add_representer(Decimal, _Dumper.represent_amount)
