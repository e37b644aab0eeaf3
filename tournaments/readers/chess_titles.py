"""Players' titles, in FIDE's spelling and in national ones."""

_SPELLINGS = {
    "GM": "GMI IGM МГ ГР استادبزرگ",
    "IM": "MI ММ استادبینالمللی",
    "FM": "MF МФ استادفیده",
    "CM": "MC",
    "WGM": "WG GF GMF WGMI IWG",
    "WIM": "WM WI MIF WMI IWM",
    "WFM": "WF FF MFF WMF",
    "WCM": "WC CF CMF MCF WMC",
} | dict.fromkeys(("AGM", "AIM", "AFM", "ACM"), "")
_TITLES = {spelling: title for title, others in _SPELLINGS.items() for spelling in (title, *others.split())}
_NOT_LETTERS = str.maketrans("", "", ". \u200c")
ONE_LETTER = {"g": "GM", "m": "IM", "i": "IM", "f": "FM", "c": "CM"}  # A capital may be a national class.


def fide_title(text: str, sex: str = "") -> str:
    """FIDE's spelling, or "" if the text is none of FIDE's titles."""
    text = text.translate(_NOT_LETTERS)
    # French files have "mf" for maître féminin. Elsewhere it is maître or maestro FIDE.
    if text.lower() == "mf" and (sex == "f" or (not sex and text.islower())):
        return "WIM"
    return ONE_LETTER.get(text) or _TITLES.get(text.upper(), "")
