"""Small files in the formats of the published corpora, flaws included. The text is ours."""

import csv
import io
import json
import lzma
import zipfile

# "*" marks a metaphor, "^" a verb, "~" a truncated word, and "_" joins the words of one <w>.
TEXTS = {
    "a1z-fragment01": [
        ("train", "‘ Prices *^soared *in_front_of us , ’ the café owner ^said ."),
        ("val", "The bill *^swallowed £40 ."),
        (None, "Nobody ^did n't care ."),
        ("train", "The crow ^soared over the barn ."),
    ],
    "kzz-fragment01": [
        ("train", "~we we ^swallowed the pills"),
        ("train", "he *^drowned *in paperwork"),
        ("val", "the kitten ^drowned in the pond"),
    ],
    "b17-fragment09": [
        ("test", "‘ Critics *^attacked the *rock-solid theory , ’ she ^wrote ."),
        (None, "It ^rained all week ."),
        ("test", "The choice is *up|to them — or so they ^said ."),
    ],
}
# Text, sentence and word, as positions in the XML, where "up|to" counts as two.
NOVELTY = [(0, 0, 2, 0.1), (0, 1, 2, 0.3), (1, 1, 1, 0.4), (2, 0, 2, -0.3), (2, 0, 4, 0.35)]
NOVELTY += [(2, 2, 4, -0.5), (2, 2, 5, 0.9)]

VERBS = [
    ("flood", " Complaints flooded the office .", 1, 1),
    ("flood", " The river flooded the barn .", 2, 0),
    ("flood", " Complaints flooded the office .", 1, 1),
    ("ride", "The bank is worried , and rode -LRB- briefly -RRB- a two - year boom ", 3, 1),
    ("ride", "'' We ride horses , '' she said ", 2, 0),
    ("kill", " The board killed the plan .", 2, 1),
    ("kill", " The fox killed a hen .", 2, 0),
    ("drown", " She drowned in debt .", 1, 1),
]

MWE_SENTENCES = [
    "They called/1:VPC.full the launch off/1 .",
    "She took/1:LVC.full;2:LVC.full a walk/1 and a nap/2 .",
    "He spilled/1:VID the/1 beans/1 .",
    "The bus left .",
]


def plain(word):
    return word.lstrip("*^~").replace("_", " ").replace("|", "")


def xml_word(word):
    if not any(map(str.isalnum, word)):
        return f'<c type="PUN">{word} </c>'
    inner = f"{plain(word)} "
    if "*" in word:
        parts = word.lstrip("*^").replace("_", " ").split("|")
        inner = "".join(f'\n  <seg function="mrw" type="met">{part}</seg>' for part in parts) + "\n"
    element = (
        f'<w lemma="{plain(word).lower()}" type="{"VVD" if "^" in word else "NN1"}">{inner}</w>'
    )
    return f'<seg function="trunc">{element}</seg>' if "~" in word else element


def vuamc_xml():
    texts = ""
    for text_id, sentences in TEXTS.items():
        first, second, *rest = [
            f'<s n="{n}">{"".join(map(xml_word, sentence.split()))}</s>'
            for n, (_, sentence) in enumerate(sentences, start=1)
        ]
        body = f"<p>{first}{second}</p><p>{''.join(rest)}</p>"
        texts += f'<text xml:id="{text_id}"><body>{body}</body></text>'
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><group>{texts}</group></text></TEI>'


def benchmark_sentences(split):
    """Test has lost its closing quotes and has the rest as mojibake; the others lost them all."""
    lost = "’" if split == "test" else "‘’—"
    for text_id, sentences in TEXTS.items():
        for n, (own_split, sentence) in enumerate(sentences, start=1):
            if own_split == split:
                words = [
                    (part.encode().decode("latin-1"), "*" in word, "^" in word)
                    for word in sentence.split()
                    if word not in lost and "~" not in word
                    for part in plain(word).split()
                ]
                yield text_id, n, " ".join(word for word, _, _ in words), words


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue()


def vua18_csv(split):
    rows = [
        (text_id, n, sentence, [int(w[1]) for w in words], ["VERB" if w[2] else "X" for w in words])
        for text_id, n, sentence, words in benchmark_sentences(split)
    ]
    return table("txt_id,sen_ix,sentence,label_seq,pos_seq", rows)


def vua_verb_csv(split):
    rows = [
        [text_id, n, word, sentence, i, int(is_metaphor)]
        for text_id, n, sentence, words in benchmark_sentences(split)
        for i, (word, is_metaphor, is_verb) in enumerate(words)
        if is_verb
    ]
    if split == "test":
        rows.append([*rows[0][:-1], 0])  # a repeated row whose label conflicts
    return table("text_idx,sentence_idx,verb,sentence,verb_idx,label", rows)


def conll(sentences, last_columns):
    lines = []
    for sentence in sentences:
        lines.append("# source_sent_id = . . 1")
        words = sentence.split()
        for i, word in enumerate(words, start=1):
            form, _, marks = word.partition("/")
            misc = "SpaceAfter=No" if i == len(words) - 1 else "_"
            columns = [str(i), form, form.lower(), "X", *"_____", misc, *last_columns(marks)]
            lines.append("\t".join(columns))
        lines.append("")
    return "\n".join(lines) + "\n"


def cupt(sentences):
    return conll(sentences, lambda marks: [marks or "*"])


def conllulex(sentences):
    def columns(marks):
        number, _, category = marks.partition(":")
        return [f"{number}:1" if number else "_", category or "_", *"_______"]

    return conll(sentences, columns)


REVIEW = 'the plot <node type="Conventional Metaphor">runs out of steam</node> , and so do we .'
MAGPIE = [
    ("{} spilled the beans at last.", "0 1 0 1 0 0", "spill the beans", "figurative"),
    ("{} spilled the beans on the stove.", "0 1 0 1 0 0 0", "spill the beans", "literal"),
]
A_IS_B = {
    "sentences": ["This shed is a tool store", "Soup is a tool store", "Her mind is a tool store"],
    "B_positions": [[15, 25], [10, 20], [14, 24]],
    "labels": [1, 0, 2],
}
PASSAGES = [
    {"text": "Prices soared like a kite.", "phrases": [[7, 13], [14, 25]], "literal": []},
    {"text": "The hawk soared.", "phrases": [], "literal": [[9, 15]]},
]
IDIOM_USES = [
    {"text": "He hit the roof.", "idiom": "hit the roof", "span": [3, 15], "is_idiom": True}
]
MWES = [{"text": "They gave it up.", "mwes": [["VPC.full", [[5, 9], [13, 15]]]]}]
_OF_PHRASES = ("contrasts", "passages", "verse-and-posts", "people", "nouns", "verbs", "groups")
MODEL_LABELLED = {
    **{f"written/{name}": PASSAGES for name in _OF_PHRASES},
    **{f"written/{name}idioms": IDIOM_USES for name in ("", "literal-", "bare-")},
    **{"standoff/reviews": PASSAGES, "standoff/idioms": IDIOM_USES, "standoff/mwes": MWES},
}


def further_files():
    quoted = REVIEW.replace('"', '""')
    uses = [(text.format(f"Cook{n}"), *rest) for n in range(60) for text, *rest in MAGPIE]
    return {
        "film-reviews/metaphor_dataset.csv": "textid,metaphor_tagged_text_with_type\n"
        + "".join(f'{n},"{quoted}"\n' for n in range(6)),
        "jankowiak/jankowiak.jsonl": json.dumps(A_IS_B),
        "lcc/train.csv": 'text,span1,label\nTaxes choke trade .,"[1, 2]",Metaphor\n',
        "magpie/inputs/0.tsv": "".join("\t".join(use) + "\n" for use in uses),
    }


def write_rows(path, rows):
    path.parent.mkdir(exist_ok=True)
    lines = [json.dumps({"split": split} | row) for row in rows for split in ("train", "dev")]
    path.write_bytes(lzma.compress("\n".join(lines).encode()))


def write_model_labelled(folder):
    for name, rows in MODEL_LABELLED.items():
        write_rows(folder / f"{name}.jsonl.xz", rows)


def write_assets(folder):
    verbs = table("verb,sentence,verb_idx,label", VERBS)
    files = {
        "novelty/vuamc_novelty.csv": table("text id,sentence id,token id,score", NOVELTY),
        "mohx/MOH-X_formatted_svo_cleaned.csv": verbs,
        "trofi/TroFi_formatted_all3737.csv": verbs,
        "parseme/train.cupt": cupt(
            f"{day} , {sentence}"
            for day in ("Today", "Then", "Later")
            for sentence in MWE_SENTENCES
        ),
        "parseme/test.cupt": cupt([*MWE_SENTENCES, "We gave/1:VPC.full up/1 ."]),
        "streusle/streusle.ud_train.conllulex": conllulex(
            ["The ice/1:N cream/1 shop closed/2:V.VPC.semi down/2 ."]
        ),
    }
    for split in ("train", "val", "test"):
        files[f"vua18/VUA_seq_formatted_{split}.csv"] = vua18_csv(split)
        files[f"vua-verb/VUA_formatted_{split}.csv"] = vua_verb_csv(split)
    for name, text in (files | further_files()).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    write_model_labelled(folder)
    (folder / "vuamc").mkdir()
    with zipfile.ZipFile(folder / "vuamc/2541.zip", "w") as archive:
        archive.writestr("2541/VUAMC.xml", vuamc_xml())
    return folder
