from datetime import date

from federation.rulebooks.months import label, parse_month


class MonthConverter:
    regex = "[12][0-9]{3}-[01][0-9]"

    def to_python(self, value: str) -> date:
        return parse_month(value)

    def to_url(self, value: date | str) -> str:
        return value if isinstance(value, str) else label(value)
