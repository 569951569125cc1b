"""A typed record means what it says, or is refused with the place."""

import pytest

from ai.errors import InputError
from game import cli
from game.formats.problems import FormatProblem
from game.formats.reader import certain_part, read_record, read_records
from game.rules.clock import Clock
from game.rules.errors import RulesProblem
from game.rules.game import Ending, Outcome
from tests.examples import QUIXO, root_cause


def written_moves(record):
    return " ".join(record.annotated_text().partition("\n\n")[2].split())


@pytest.mark.parametrize(
    "text",
    [
        "1. e3-a3 a1-e1 (1... a1-e1 2. b5-b1 d5-d1)",
        "1. e3-a3 {A} (1. e3-a3 {B} b1-b5) a1-e1",
        "{Start} 1. e3-a3! a1-e1?? (1... a5-e5!? {B (and) #1} 2. c5-c1 (2. b1-b5?!)) 2. c5-c1",
    ],
)
def test_side_lines_comments_and_marks_are_kept(text):
    assert written_moves(read_record(text, QUIXO)) == text


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        (
            "1. e3-a3 {First.} a1-e1 ({Or rather} 1... a5-e5)",
            "1. e3-a3 {First.} a1-e1 (1... a5-e5 {Or rather})",
        ),
        ("1. e3-a3 a1-e1 2. {Now} c5-c1 {this}", "1. e3-a3 a1-e1 2. c5-c1 {Now this}"),
        ("1. e3-a3 a1-e1 (a5-e5) {Main}", "1. e3-a3 a1-e1 {Main} (1... a5-e5)"),
        ("1. e3-a3 $1 a1-e1??", "1. e3-a3! a1-e1??"),
        (
            "e3-a3$2 a1-e1 $3 c5-c1 $4 b1-b5 $5 d1-d5 $6",
            "1. e3-a3? a1-e1!! 2. c5-c1?? b1-b5!? 3. d1-d5?!",
        ),
        ("1. e3-a3 {A} 1\u2026 a1-e1 (\u2026a5-e5)", "1. e3-a3 {A} a1-e1 (1... a5-e5)"),
        ("1. e3-a3\n1. ... a1-e1\n2.", "1. e3-a3 a1-e1"),
        ("1. e3-a3 2. a1-e1 (2. a5-e5)", "1. e3-a3 a1-e1 (1... a5-e5)"),
        ("1) e3-a3 a1-e1 * {Adjourned}", "1. e3-a3 a1-e1 {Adjourned}"),
    ],
)
def test_each_annotation_goes_to_its_move(text, meaning):
    assert written_moves(read_record(text, QUIXO)) == meaning


def test_text_comes_back_as_typed():
    record = read_record("X name: Mº  \u200dﬁ\nO: v2\ne3-a3 { ½  a\r\nC:\\new }", QUIXO)
    assert (record.names[0], record.players[1]) == ("Mº  \u200dﬁ", "v2")
    assert record.game.node.comment == "½  a\nC:\\new"


def test_a_key_without_its_colon_and_a_markdown_fence_are_understood():
    record = read_record("```\nVariant fill\ne3-a3\n```", QUIXO)
    assert (record.game.rules.variant, record.game.ply, record.notes) == ("fill", 1, ())


def test_titles_and_unknown_keys_are_kept_as_notes():
    record = read_record(
        'Sunday (with Dad)\n12.05.2026\n[Event "Club"]\n[Game "quixo"]\ne3-a3', QUIXO
    )
    assert record.notes == ("Sunday (with Dad)", "12.05.2026", "Event: Club")


@pytest.mark.parametrize(
    ("header", "outcome"),
    [
        ("Forfeit: X", Outcome(1, Ending.FORFEIT)),
        ("Forfeit: o", Outcome(0, Ending.FORFEIT)),
        ("Forfeit: X went home", Outcome(1, Ending.FORFEIT, detail="X went home")),
        ("Forfeit: It crashed.", Outcome(0, Ending.FORFEIT, detail="It crashed.")),
        ("X: Kim Li\nForfeit: Kim Li, late", Outcome(1, Ending.FORFEIT, detail="Kim Li, late")),
        ("Forfeit: no", None),
        ("Resigned X", Outcome(1, Ending.RESIGNATION)),
        ("O resigns.\nX wins", Outcome(0, Ending.RESIGNATION)),
        ("X name: Kim\nOut of time: Kim", Outcome(1, Ending.TIME)),
        ("O: Kim\nResigned: kim\nResult: 1-0", Outcome(0, Ending.RESIGNATION)),
        ("X: Kim\nResigned: O\nWinner: Kim", Outcome(0, Ending.RESIGNATION)),
        ("Agreed: yes\nResult: ½–½", Outcome(None, Ending.AGREEMENT)),
        ("Agreed: no\nResigned: no", None),
    ],
)
def test_an_ending_means_what_it_says(header, outcome):
    assert read_record(f"{header}\n1. e3-a3", QUIXO).game.outcome == outcome


@pytest.mark.parametrize(("word", "meant"), [("no", False), ("None", False), ("YES", True)])
def test_yes_and_no_mean_what_they_say(word, meant):
    record = read_record(f"Help: {word}\nPractice: {word}\nAbandoned: {word}\ne3-a3", QUIXO)
    assert (record.helped, record.practice, record.abandoned) == (meant, meant, meant)


@pytest.mark.parametrize(
    ("header", "clock"),
    [
        ("Clock: 180+2", Clock((180, 180), 2, (180, 180))),
        ("Clock: 180+2 60+2\nTime left: 100 50.25", Clock((180, 60), 2, (100, 50.25))),
    ],
)
def test_a_typed_clock_is_read(header, clock):
    assert read_record(f"{header}\n1. e3-a3", QUIXO).clock == clock


WON = "a1 b1 a2 b2 a3"
WON_MOVES = "1. a1 b1 2. a2 b2 3. a3"
ROUND = "1. e3-a3 a1-e1"


@pytest.mark.parametrize(
    ("text", "line", "reason", "certain"),
    [
        (f"{ROUND} (2. c5-c1)", 1, FormatProblem.SIDE_LINE_NUMBER, ROUND),
        (f"{ROUND} (1. a5-e5)", 1, FormatProblem.SIDE_LINE_NUMBER, ROUND),
        (f"{ROUND} ({{Hm}})", 1, FormatProblem.EMPTY_SIDE_LINE, ROUND),
        (f"{ROUND} (a5-e5 1-0)", 1, FormatProblem.RESULT_TOO_EARLY, f"{ROUND} (1... a5-e5)"),
        ("1. e3-a3\n2. c5-c1 e5-e1", 2, FormatProblem.WRONG_NUMBER, None),
        (f"{ROUND}\n2. c5-c1\n3. b1-b5 d1-d5", 3, FormatProblem.WRONG_NUMBER, ROUND),
        (f"{ROUND}\n3. c5-c1 e5-e1", 2, FormatProblem.WRONG_NUMBER, ROUND),
        (f"{ROUND}\n{ROUND}\n2. c5-c1", 2, FormatProblem.WRONG_NUMBER, ROUND),
        (f"{ROUND} c5-c1 b1-b5\n2. d1-d5", 2, FormatProblem.WRONG_NUMBER, None),
        (f"Game: teams\n{ROUND}\n2. c5-c1", 3, FormatProblem.WRONG_NUMBER, None),
        ("2. e3-a3 a1-e1", 1, FormatProblem.WRONG_NUMBER, None),
        ("1... e3-a3", 1, FormatProblem.WRONG_NUMBER, None),
        (f"{ROUND}\n2. c3-c1", 2, RulesProblem.NOT_ON_EDGE, ROUND),
        (f"Result: O wins\n{WON}", 1, FormatProblem.RESULT_IS_WIN, WON_MOVES),
        (f"{WON}\n*", 2, FormatProblem.RESULT_IS_WIN, WON_MOVES),
        (f"{ROUND}\n1-0", 2, FormatProblem.RESULT_TOO_EARLY, ROUND),
        (f"Agreed: draw\n{ROUND} 0-1", 2, FormatProblem.RESULT_IS_DRAW, ROUND),
        (f"Result: good\n{ROUND}", 1, FormatProblem.UNKNOWN_RESULT, ROUND),
        (f"Resigned: X\n{WON}", 1, FormatProblem.SECOND_ENDING, WON_MOVES),
        (f"Resigned: X\nAgreed: draw\n{ROUND}", 2, FormatProblem.SECOND_ENDING, ROUND),
        (f"Out of time: Kim\n{ROUND}", 1, FormatProblem.NOT_A_SIDE, ROUND),
        (f"X: Kim\nO: Kim\nResigned: Kim\n{ROUND}", 3, FormatProblem.NOT_A_SIDE, ROUND),
        (f"Help: perhaps\n{ROUND}", 1, FormatProblem.NOT_YES_OR_NO, ROUND),
        (f"Clock: 180+2 60+5\n{ROUND}", 1, FormatProblem.WRONG_CLOCK, ROUND),
        (f"Clock: 60+0\nTime left: a minute\n{ROUND}", 2, FormatProblem.WRONG_TIME_LEFT, ROUND),
        (f"Time left: 1 2\n{ROUND}", 1, FormatProblem.WRONG_TIME_LEFT, ROUND),
        pytest.param(
            f"X name: {'n' * 201}\n{ROUND}", 1, FormatProblem.LONG_VALUE, ROUND, id="name"
        ),
        pytest.param(
            f"{ROUND}\n{{{'c' * 1001}}}", 2, FormatProblem.LONG_COMMENT, ROUND, id="comment"
        ),
        (f"{ROUND} $14", 1, FormatProblem.UNKNOWN_MARK, ROUND),
        (f"{ROUND}! $2", 1, FormatProblem.SECOND_MARK, f"{ROUND}!"),
        (f"$1 {ROUND}", 1, FormatProblem.BEFORE_ITS_MOVE, None),
        (f"{ROUND} }}", 1, RulesProblem.NOT_A_MOVE, ROUND),
        (f"{ROUND}\nKim: corner\nb1-b5", 2, RulesProblem.NOT_A_MOVE, ROUND),
        (f"{ROUND}\nX wins", 2, FormatProblem.RESULT_TOO_EARLY, ROUND),
        (f"{ROUND} )", 1, RulesProblem.NOT_A_MOVE, ROUND),
        (f"Resigns: X\n{ROUND}", 1, FormatProblem.UNKNOWN_KEY, None),
        (f"Best move: c5-c1\n{ROUND}", 1, FormatProblem.UNKNOWN_KEY, None),
        (f"{ROUND} * *", 1, FormatProblem.GIVEN_TWICE, None),
        ("Game: teams\na1-e1p a5-e5 e1-a1", 2, RulesProblem.FIRST_ROUND, "1. a1-e1p a5-e5"),
    ],
)
def test_a_fault_is_refused_with_its_line_and_the_certain_part(text, line, reason, certain):
    with pytest.raises(InputError) as caught:
        read_record(text, QUIXO)
    assert (caught.value.facts["line"], root_cause(caught.value)) == (line, reason)
    assert [written_moves(part) for part in certain_part(caught.value)] == (
        [certain] if certain else []
    )


def test_a_comment_before_the_next_game_belongs_to_it():
    records = read_records("1. e3-a3 * {Left}\n\n{Second}\n1. a2-e2", QUIXO)
    assert list(map(written_moves, records)) == ["1. e3-a3 {Left}", "{Second} 1. a2-e2"]


def test_the_sound_games_of_a_file_are_certain():
    with pytest.raises(InputError, match="line 2") as caught:
        read_records("1. e3-a3 *\n1. a2-e2 c3-c1 *\n1. b1-b5 *", QUIXO)
    assert list(map(written_moves, certain_part(caught.value))) == [
        "1. e3-a3",
        "1. a2-e2",
        "1. b1-b5",
    ]


def test_show_refuses_a_contradiction_and_prints_no_position(tmp_path, capsys):
    (tmp_path / "game.txt").write_text(f"Result: O wins\n{WON}")
    assert cli.main(["show", "--file", str(tmp_path / "game.txt")]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "line 1" in printed.err) == ("", True)


def test_show_gives_the_terminal_no_control_character(tmp_path, capsys):
    (tmp_path / "game.txt").write_text("Forfeit: It said \\u001b[2J\ne3-a3")
    assert cli.main(["show", "--file", str(tmp_path / "game.txt")]) == 0
    assert "It said  [2J" in capsys.readouterr().out
