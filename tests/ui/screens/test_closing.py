"""Closing the window while something cannot be saved."""

import errno
import os

import pygame

from game.formats.reader import read_record
from game.formats.record import Record
from tests.examples import QUIXO, game_of


def refuse(_):
    raise OSError(errno.ENOSPC, "No space left")


def test_closing_on_a_full_disk_says_so_offers_a_copy_and_can_try_again(
    window, folder, monkeypatch
):
    copied = []
    monkeypatch.setattr("game.ui.clipboard.copy", copied.append)
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        window.play("e3-a3")
        window.post(pygame.QUIT)
        window.frame()
        window.click("unsaved:copy", "unsaved:retry")
        assert (window.app.running, "1. e3-a3" in copied[0]) == (True, True)
    window.click("unsaved:retry")
    assert (window.app.running, "e3-a3" in (folder / "games/quixo.json").read_text()) == (
        False,
        True,
    )


def test_an_analysis_that_cannot_be_saved_can_be_copied(window, monkeypatch):
    copied = []
    monkeypatch.setattr("game.ui.clipboard.copy", copied.append)
    monkeypatch.setattr(os, "fsync", refuse)
    window.app.services.opener.analyse(Record(game_of(QUIXO, moves=["e3-a3"])))
    window.frame()
    window.press("end")
    window.play("a1-e1")
    window.post(pygame.QUIT)
    window.frame()
    window.click("unsaved:copy analyses")
    assert (
        read_record(copied[0], QUIXO).game.moves == game_of(QUIXO, moves=["e3-a3", "a1-e1"]).moves
    )
    assert window.app.running


def test_with_no_unsaved_analysis_only_the_game_is_offered(window, monkeypatch):
    monkeypatch.setattr(os, "fsync", refuse)
    window.play("e3-a3")
    window.post(pygame.QUIT)
    window.frame()
    assert "unsaved:copy" in window.ui.controls.all
    assert "unsaved:copy analyses" not in window.ui.controls.all
