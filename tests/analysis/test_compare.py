import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spacy_metaphor.analysis import Collection, Document, Settings, annotate, compare
from spacy_metaphor.analysis.comparing import rows as rows_module
from spacy_metaphor.analysis.comparing.statistics import interval
from spacy_metaphor.analysis.records import rounded
from spacy_metaphor.errors import InputError

pytestmark = pytest.mark.usefixtures("rigged")

POSTS = """text,side,author,date
Prices soared.,left,a,1961-01-20
The economy soared and rents soared.,Left,a,1965-03-01
We are drowning in debt.,left,b,1979-11-30
Nothing happened here today.,left,c,1981-01-20
She spilled the beans.,left,d,1985-01-21
He stood like a rock.,left,e,1999-07-04
Letters flooded us.,right,f,1961-06-01
The economy is drowning in debt.,right,g,1990-01-01
"""


@pytest.fixture
def posts(run, put):
    return put("posts.csv", POSTS).name


@pytest.fixture
def saved(posts):
    annotate(Collection.read(posts), "saved.jsonl")
    return "saved.jsonl"


def picked(rows, *columns):
    return [tuple(row[name] for name in columns) for row in rows]


def dated(cells, name="date"):
    return Collection(Document(str(i), "It flooded us.", {name: c}) for i, c in enumerate(cells))


def test_one_row_for_each_group_and_domain(run, posts, rows):
    options = "--by SIDE --unit words --threshold 0.82 -o table.csv"
    assert not run("compare", posts, *options.split()).failed
    table = rows("table.csv")
    assert picked(
        table, "side", "domain", "count", "words", "documents", "documents_with_hits"
    ) == [
        ("left", "HEIGHT", "3", "26", "6", "2"),
        ("left", "WATER", "1", "26", "6", "1"),
        ("right", "HEIGHT", "0", "9", "2", "0"),
        ("right", "WATER", "2", "9", "2", "2"),
    ]
    first = {name: float(table[0][name]) for name in ("rate", "rate_low", "rate_high", "share")}
    low, high = interval([1, 2, 0, 0, 0, 0], [2, 6, 5, 4, 4, 5])
    assert list(first.values()) == pytest.approx([30_000 / 26, low, high, 0.75], abs=1e-4)
    assert picked(table[1::2], "log_ratio") == [("-2.5305",), ("2.5305",)]  # 1 in 26, 2 in 9.
    assert table[2]["rate_low"] == "" and table[0]["domain_lexicon"].startswith("bundled")


def test_clusters_are_the_units_of_the_interval(posts):
    row = compare(posts, "side", "all", cluster="author")[0]
    assert (row["documents"], row["clusters"]) == (6, 5)
    expected = interval([3, 2, 0, 0, 1], [8, 5, 4, 4, 5])
    assert (row["rate_low"], row["rate_high"]) == pytest.approx(expected, abs=1e-4)


def test_lemmas_show_their_unflagged_uses():
    texts = Collection(
        [Document("a", "Debt soared. Rents soar, and soar."), Document("b", "Soar!")]
    )
    table = compare(texts, "source", "lemma")
    assert picked(table, "source", "lemma", "domain", "flagged") == [
        ("a", "soar", "HEIGHT", "1 of 3"),
        ("b", "soar", "HEIGHT", "0 of 1"),
    ]


def test_phrases_and_idioms(posts):
    assert picked(compare(posts, count="phrase"), "phrase", "domain", "count", "log_ratio") == [
        ("drowning in debt", "WATER", 2, None),
        ("flooded us", "WATER", 1, None),
        ("like a rock", "SUBSTANCE", 1, None),
    ]
    idioms = picked(compare(posts, "side", "idiom"), "idiom", "count")
    assert idioms == [("spill the beans", 1), ("spill the beans", 0)]


def test_a_long_document_is_counted_once(monkeypatch):
    from spacy_metaphor.analysis import annotator

    whole = compare(
        texts := Collection([Document("a", "Prices soared again. " * 9)]), count="lemma"
    )
    cut = annotator.cut
    monkeypatch.setattr(annotator, "cut", lambda text, size: cut(text, 50))
    assert compare(texts, count="lemma") == whole and whole[0]["flagged"] == "9 of 9"


@pytest.mark.parametrize(
    ("count", "settings"),
    [
        ("domain", {}),
        ("idiom", {}),
        ("lemma", {"threshold": 0.88}),
        ("phrase", {"min_novelty": 0.35}),
        ("all", {"content_words_only": True}),
        ("domain", {"near": "econom*"}),
    ],
)
def test_saved_findings_give_what_the_texts_give(posts, saved, count, settings):
    live, again = (
        compare(each, ["side", "date"], count, bins=20, settings=Settings(**settings))
        for each in (posts, saved)
    )
    assert live and (live, live.provenance, live.notes) == (again, again.provenance, again.notes)


def test_a_saved_score_crosses_no_threshold():
    assert list(map(rounded, [0.79996, 0.8, 0.29, -0.10004])) == [0.7999, 0.8, 0.29, -0.1001]


def test_documents_are_chosen_by_value_or_by_years(posts, saved):
    for inputs in (posts, saved):
        table = compare(inputs, "side", "all", where=["author=A, b,f,g", "date=1961-1978"])
        assert picked(table, "side", "count", "documents") == [("left", 3, 2), ("right", 1, 1)]


@pytest.mark.parametrize("years", ["2020", "2019-2020"])
def test_a_year_keeps_its_dates_however_written(rigged, put, years):
    cells = ["2020", "2020.0", "2020-03-14", "3/14/20", "2021", "NA"]
    table = put("a.csv", "date,text\n" + "".join(f"{cell},Prices soared.\n" for cell in cells))
    assert picked(compare(table, [], "all", where=[f"date={years}"]), "documents") == [(4,)]


def test_a_topic_shows_its_words(saved):
    settings = Settings(near="econom*,prices,tariff")
    table = compare(saved, "side", unit="words", settings=settings, only="height")
    assert picked(table, "count", "topic_word") == [(3, "economy; prices"), (0, "")]
    assert 'No text has the topic word "tariff".' in table.notes


def test_saved_findings_take_a_new_lexicon(saved, put):
    settings = Settings(domains=put("mine.csv", "lemma,domain\nsoar,BIRD\n"), replace_domains=True)
    table = compare(saved, unit="words", settings=settings)
    assert picked(table, "domain", "count") == [("BIRD", 3)]
    assert table.provenance.domain_lexicon.startswith("mine.csv")
    table = compare(saved, unit="words", settings=Settings(domains="mine.csv"))
    assert picked(table, "domain", "count") == [("WATER", 5), ("BIRD", 3), ("SUBSTANCE", 1)]


def test_saved_findings_take_new_metadata(run, put):
    put("texts/a.txt", "Prices soared.")
    annotate(Collection.read("texts"), "saved.jsonl")
    metadata = put("about.csv", "file,Party\na.txt,Red\nb.txt,Blue\n")
    for inputs in ("texts", "saved.jsonl"):
        table = compare(inputs, "party", "all", metadata=metadata)
        assert picked(table, "Party", "count") == [("Red", 1)]
        assert any("Empty groups" in note and "Blue" in note for note in table.notes)


def test_saved_findings_need_no_spacy(saved, put):
    code = "import sys\nfrom spacy_metaphor.cli import main\ntry: main()\n"
    code += "finally: assert 'spacy' not in sys.modules"
    options = [
        "--by",
        "side",
        "--near",
        "econom*,US",
        "--domains",
        put("d.csv", "lemma,domain\nsoar,A"),
    ]
    done = subprocess.run(
        [sys.executable, "-c", code, "compare", saved, *options], capture_output=True
    )
    assert done.returncode == 0 and b"right: 2 documents, 9 words" in done.stdout


@pytest.mark.parametrize(
    ("bins", "labels"),
    [
        (None, ["1999-12-31", "2020-01-05", "2020-04-13"]),
        ("week", ["1999-12-27", "2019-12-30", "2020-04-13"]),
        ("month", ["1999-12", "2020-01", "2020-04"]),
        ("quarter", ["1999-Q4", "2020-Q1", "2020-Q2"]),
        ("year", [1999, 2020]),
        ("decade", ["1990-1999", "2020-2029"]),
        (25, ["1975-1999", "2000-2024"]),
    ],
)
def test_dates_are_cut_into_periods_in_order(bins, labels):
    table = compare(dated(["13/04/2020", "n.d.", "31/12/1999", "05/01/2020"]), "date", bins=bins)
    assert [row["date"] for row in table] == [*labels, "(none)"]
    assert any("(none) is 1 document with no date" in note for note in table.notes)


def test_years_are_known_by_their_cells_or_by_the_files_names():
    assert picked(compare(dated(["1961", "1965"], "won"), "won", bins=10), "count") == [(2,)]
    assert picked(compare(dated(["10", "9", "1961"], "id"), "id"), "id") == [
        ("9",),
        ("10",),
        ("1961",),
    ]
    named = Collection([Document("speeches/1961-Kennedy.txt", "It flooded us.")])
    assert compare(named, "Year")[0]["year"] == 1961


def test_dates_that_could_be_either_way_round_keep_their_year():
    table = compare(dated(["03/04/2020", "05/06/2020"]), "date")
    assert picked(table, "date", "count") == [(2020, 2)] and "03/04/2020" in table.notes[0]


def test_rows_of_zeros_are_limited(saved, monkeypatch):
    monkeypatch.setattr(rows_module, "_MOST_ROWS", 1)
    table = compare(saved, "author", "phrase")
    assert len(table) == 7 + 2 and sum(row["count"] for row in table) == 4
    assert "Counts of 0 are rows only for the commonest 1 phrase." in table.notes
    assert len(table.figure("heatmap").axes[0].texts) == 7 * 3


def test_an_empty_group_is_named(run, put):
    result = run(
        "compare", put("in.csv", "text,side\nIt soared.,left\n...,right\n"), "--by", "side"
    )
    assert not result.failed and "documents have no words (1): right" in result.err


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--by party", 'no document has a column "party". the columns are: side, author, date'),
        ("--cluster who", 'no document has a column "who"'),
        ("--by side --by author --by date", "one column or two"),
        ("--by side --bin 10", "side holds none"),
        ("--by date --bin often", "number of years"),
        ("--near tariff", 'no text has "tariff"'),
        ("--near today", "no metaphor is within"),
        ("--domains bad.csv", 'needs a "domain" column'),
        ("--where side=left,centre", 'the group centre is empty: no document has it in "side"'),
        ("--where side=right --where author=a", "every group is empty"),
        ("--where side", "a column and its values"),
        ("--only war", "the commonest are: water"),
        ("--figure a.gif", "must end in .svg"),
        ("--figure bad.svg", "bad.svg exists"),
    ],
)
def test_mistakes_are_named_and_leave_no_file(run, put, posts, saved, options, cause):
    put("bad.csv", "lemma,field\nsoar,BIRD\n")
    put("bad.svg", "mine")
    before = set(Path().iterdir())
    for inputs in (posts, saved):
        result = run("compare", inputs, "-o", "table.csv", *options.split())
        assert result.failed and cause in result.err.lower()
    assert set(Path().iterdir()) == before


@pytest.mark.parametrize(
    "options", ["--threshold 0.1", "--phrase-threshold 0.9", "--model other", "--idioms posts.csv"]
)
def test_saved_findings_refuse_what_needs_scoring(run, saved, options):
    result = run("compare", saved, *options.split())
    assert result.failed and options in result.err and "Annotate the texts again" in result.err


def test_unlike_inputs_are_not_mixed(posts, saved):
    annotate(Collection.read(posts), "strict.jsonl", settings=Settings(threshold=0.9))
    with pytest.raises(InputError, match=r"threshold 0\.9"):
        compare([saved, "strict.jsonl"])
    with pytest.raises(InputError, match="not both"):
        compare([saved, posts])


def test_an_edited_line_is_named(saved):
    record = json.loads(Path(saved).read_text("utf-8").splitlines()[0])
    del record["metaphors"][0]["domain"]
    Path(saved).write_text(json.dumps(record))
    with pytest.raises(InputError, match=r"posts\.csv#1"):
        compare(saved)


def test_an_input_is_never_overwritten(run, posts):
    assert "one of the inputs" in run("compare", ".", "-o", posts, "--overwrite").err
    assert Path(posts).read_text() == POSTS


def test_the_table_is_not_read_as_texts_next_time(run, posts):
    compare(posts).save("table.csv")
    assert len(Collection.read(".")) == 8


def test_users_text_stays_text(tmp_path, rows):
    names = ["=1+1", "$a^$ <b>", "_hidden"]
    table = compare(dated(names, "domain"), "domain")
    table.save(tmp_path / "table.csv", tmp_path / "chart.svg")
    assert picked(rows(tmp_path / "table.csv"), "input_domain", "domain")[1] == ("'=1+1", "WATER")
    assert set(names) <= set(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("options", "name", "mark"),
    [
        ("--by side --count all", "bars.png", b"\x89PNG"),
        ("--where side=left --count phrase", "bars.svg", b"side=left"),
        ("--by author", "heatmap.svg", b"Times the other groups"),
        ("--by side --by date --bin 20", "trend.PDF", b"%PDF"),
    ],
)
def test_figures(run, saved, options, name, mark):
    assert not run("compare", saved, "--figure", name, *options.split()).failed
    assert mark in Path(name).read_bytes()


def test_a_figure_draws_the_tables_numbers(saved):
    table = compare(saved, "side")
    (plot,) = table.figure().axes
    assert [bar.get_width() for bar in plot.patches] == [row["rate"] for row in table]
    table = compare(saved, "date", "all", bins=20)
    assert list(table.figure().axes[0].lines[0].get_ydata()) == [row["rate"] for row in table]


def test_pandas_takes_the_rows(saved):
    pandas = pytest.importorskip("pandas")
    table = compare(saved, "side")
    frame = pandas.DataFrame(table)
    assert list(frame) == table.columns and frame["rate_low"].dtype == float
