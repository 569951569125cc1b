"""What the window learns from the system."""

import sys

import pytest

from game.ui.display import system_language


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a setting of their own")
@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANGUAGE": "fr", "LC_ALL": "de_DE", "LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "fr"),
        ({"LANGUAGE": "", "LC_ALL": "de_DE.UTF-8", "LC_MESSAGES": "it_IT", "LANG": "es_ES"}, "de"),
        ({"LC_MESSAGES": "it_IT@euro", "LANG": "es_ES"}, "it"),
        ({"LANG": "es_MX.UTF-8"}, "es"),
        ({"LANGUAGE": "pt_BR:es:en", "LANG": "de_DE"}, "es"),
        ({"LANGUAGE": "en_GB:fr", "LANG": "fr_FR"}, "en"),
        ({"LC_ALL": "C.UTF-8", "LANG": "de_DE"}, "en"),
        ({"LC_MESSAGES": "ja_JP", "LANG": "de_DE"}, "en"),
        ({}, "en"),
    ],
)
def test_the_first_language_variable_that_is_set_decides(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() == expected
