"""Letters of other alphabets, as the keys that they share with a US keyboard."""

from __future__ import annotations

_LAYOUTS = {
    # Russian, and the letters in which Ukrainian, Belarusian and Serbian differ from it.
    "йцукенгшщзхъфывапролджэячсмитьбюё": "qwertyuiop[]asdfghjkl;'zxcvbnm,.`",
    "іїєўљњђјћџ": "s]'oqw]j'x",
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
    "קראטוןםפשדגכעיחלךףזסבהנמצתץ": "ertyuiopasdfghjkl;zxcvbnm,.",
    "ضصثقفغعهخحجدشسيبلاتنمكطئءؤرىةوزظ": "qwertyuiop[]asdfghjkl;'zxcvnm,./",
}
_KEYS = {letter: key for letters, keys in _LAYOUTS.items() for letter, key in zip(letters, keys, strict=True)}
_SHIFTED = dict(zip("[];',.`", '{}:"<>~', strict=True))


def latin_key(key: str) -> str:
    """`ф` is `a`, `Ф` is `A` and `ctrl+ф` is `ctrl+a`. Any other key stays as it is."""
    letter = key[-1]
    if (same := _KEYS.get(letter.lower())) is None:
        return key
    return key[:-1] + (_SHIFTED.get(same, same.upper()) if letter.isupper() else same)
