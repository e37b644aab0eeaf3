import re

_CONTROLS = re.compile(r"[\x00-\x1f\x7f\ufffe\uffff]+")


def plain(text: object) -> str:
    """Neither XML nor iCalendar can hold a control character, and a title from a file may have one."""
    return _CONTROLS.sub(" ", str(text))
