title: spacy-metaphor
description: Train and test metaphor detectors. docs/workflows.md is the guide.

# To change one: spacy project run WORKFLOW . --vars.NAME VALUE
vars:
  # Names the folders under training/ and metrics/.
  run: full
  # The GPU to use; -1 for the CPU.
  gpu: -1
  # What the papers' models and `bundle` start from: "bundled", an exported .zip, or a Hugging Face
  # name or folder. For `bundle`, only the first two.
  encoder: bundled
  # More changes to the config, as in --vars.overrides " --system.seed 1" (mind the space).
  overrides: ""
  # The split that trained models are scored on. Use dev while you make choices.
  split: test
  # "no-verify" lets the converters read files other than the published ones.
  checksums: verify

  # A folder of configs, and names of files in it.
  configs: spacy_metaphor/configs
  vua_config: misnet-single-pass
  verb_config: misnet-single-pass
  crossval_config: mwe-gcn

  # Cross-validation. start_from may name a trained pipeline.
  folds: 10
  epochs: 5
  batch_size: 16
  start_from: ""

  # More MWEs to learn from; "" for PARSEME alone.
  streusle: corpus/streusle/train.spacy

  # The text that the teachers label, and where their labels go.
  texts: assets/texts
  silver: "training/${vars.run}/silver"
  # "no-wordnet" leaves WordNet's examples out.
  wordnet: wordnet
  # Silver that the student sees a second time in each epoch; "" for none.
  examples: "${vars.silver}/wordnet-examples.jsonl.xz"

  # The exported encoder that `heads` fits on, and what they learn from and are calibrated on.
  heads_on: "${vars.bundle}/encoder.zip"
  heads_train: >-
    corpus/vuamc/train.spacy corpus/written/verbs/train.spacy corpus/written/nouns/train.spacy
  heads_dev: >-
    corpus/vua18/dev.spacy corpus/film-reviews/dev.spacy corpus/written/contrasts/dev.spacy
    corpus/written/nouns/dev.spacy corpus/written/verbs/dev.spacy corpus/written/people/dev.spacy
    corpus/written/verse-and-posts/dev.spacy corpus/standoff/reviews/dev.spacy
    corpus/meanings/dev.spacy corpus/standoff/dialogue-idioms/dev.spacy corpus/magpie/dev.spacy

  # The pipeline that `package` packs.
  model: "${vars.vua}/model"

  # Short names for what the commands below repeat.
  vua: "training/${vars.run}/vua-${vars.vua_config}"
  verb: "training/${vars.run}/vua-verb-${vars.verb_config}"
  mwe: "training/${vars.run}/mwe"
  teacher: "training/${vars.run}/teacher"
  student: "training/${vars.run}/student"
  bundle: "training/${vars.run}/bundle"
  heads: "training/${vars.run}/heads"
  metrics: "metrics/${vars.run}"
  settings: "--gpu-id ${vars.gpu} ${vars.overrides}"
  scoring: "--split ${vars.split} --gpu-id ${vars.gpu}"
  folding: >-
    --epochs ${vars.epochs} --batch-size ${vars.batch_size} --start-from=${vars.start_from}
    --vars.encoder ${vars.encoder} --vars.metaphor_weight 1

workflows:
  train-vua:
    [convert-vua, convert-mohx, convert-trofi, make-lexicon, fit-vua, export-vua, evaluate-vua]
  train-vua-torch:
    [convert-vua, convert-mohx, convert-trofi, make-lexicon, fit-vua, evaluate-vua-torch]
  train-vua-verb:
    [convert-vua, convert-mohx, convert-trofi, make-lexicon, fit-vua-verb, evaluate-vua-verb]
  crossval-mohx: [convert-mohx, make-lexicon, folds-mohx]
  crossval-trofi: [convert-mohx, convert-trofi, make-lexicon, folds-trofi]
  train-mwe: [convert-mwe, fit-mwe, evaluate-mwe]
  train-teacher: [convert-vua, convert-mwe, fit-teacher, evaluate-teacher, fit-mwe, evaluate-mwe]
  label: [convert-vua, convert-mohx, convert-trofi, convert-mwe, label-texts]
  distill: [convert-vua, convert-mohx, convert-trofi, convert-mwe, fit-student, evaluate-student]
  bundle:
    - convert-vua
    - convert-mohx
    - convert-trofi
    - convert-mwe
    - convert-further
    - make-lexicon
    - fit-encoder
    - fit-heads
    - evaluate-heads
  heads:
    [convert-vua, convert-mohx, convert-trofi, convert-further, make-lexicon, fit-heads, evaluate-heads]

commands:
  - name: convert-vua
    help: Convert the VU Amsterdam Metaphor Corpus, and its benchmarks VUA-18 and VUA Verb
    script:
      - python -m spacy_metaphor convert vuamc vua18 vua-verb --${vars.checksums}
    deps: [assets/vuamc, assets/novelty, assets/vua18, assets/vua-verb]
    outputs:
      - corpus/vuamc
      - corpus/vua18
      - corpus/vua18-sentences
      - corpus/vua-verb
      - corpus/vua-verb-sentences

  - name: convert-mohx
    help: Convert MOH-X, and cut it into seeded folds
    script:
      - python -m spacy_metaphor convert mohx --folds ${vars.folds} --${vars.checksums}
    deps: [assets/mohx]
    outputs: [corpus/mohx]

  - name: convert-trofi
    help: Convert TroFi, and cut it into seeded folds
    script:
      - python -m spacy_metaphor convert trofi --folds ${vars.folds} --${vars.checksums}
    deps: [assets/trofi]
    outputs: [corpus/trofi]

  - name: convert-mwe
    help: Convert the verbal MWEs of PARSEME and STREUSLE
    script:
      - python -m spacy_metaphor convert parseme streusle --${vars.checksums}
    deps: [assets/parseme, assets/streusle]
    outputs: [corpus/parseme, corpus/streusle]

  - name: convert-further
    help: Convert the corpora of phrases, idioms and meanings, and the model-labelled text
    script:
      - >-
        python -m spacy_metaphor convert film-reviews jankowiak lcc magpie model-labelled standoff
        meanings --${vars.checksums}
    deps:
      - assets/film-reviews
      - assets/jankowiak
      - assets/lcc
      - assets/magpie
      - assets/written
      - assets/standoff
    outputs:
      - corpus/film-reviews
      - corpus/jankowiak
      - corpus/lcc
      - corpus/magpie
      - corpus/written
      - corpus/standoff
      - corpus/meanings

  - name: make-lexicon
    help: Choose MisNet's basic usages from WordNet, leaving out MOH-X's sentences
    script:
      - python -m spacy_metaphor lexicon -o corpus/lexicon.jsonl --without corpus/mohx/all.spacy
    deps: [corpus/mohx/all.spacy]
    outputs: [corpus/lexicon.jsonl]

  - name: fit-vua
    help: Train a detector on VUA-18, and calibrate it on the validation set
    script:
      - python -m spacy_metaphor set-aside ${vars.vua}
      - >-
        python -m spacy train ${vars.configs}/${vars.vua_config}.cfg --output ${vars.vua}
        --paths.train corpus/vua18/train.spacy --paths.dev corpus/vua18-sentences/dev.spacy
        --vars.encoder ${vars.encoder} ${vars.settings}
      - >-
        python -m spacy_metaphor calibrate ${vars.vua}/model-last corpus/vua18/dev.spacy
        --output ${vars.vua}/model-calibrated --gpu-id ${vars.gpu}
    deps:
      - "${vars.configs}/${vars.vua_config}.cfg"
      - corpus/vua18
      - corpus/vua18-sentences
      - corpus/lexicon.jsonl
    outputs: ["${vars.vua}/model-calibrated"]

  - name: export-vua
    help: Convert that detector to the int8 runtime, which needs no torch, and calibrate that
    script:
      - >-
        python -m spacy_metaphor export ${vars.vua}/model-calibrated ${vars.vua}/model
        --name ${vars.vua_config} --sample corpus/vua18/train.spacy
      - >-
        python -m spacy_metaphor calibrate ${vars.vua}/model corpus/vua18/dev.spacy
        --output ${vars.vua}/model
    deps: ["${vars.vua}/model-calibrated"]
    outputs: ["${vars.vua}/model"]

  - name: evaluate-vua
    help: Score the exported detector on VUA-18 and VUA Verb, and zero-shot on MOH-X and TroFi
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.vua}/model --split ${vars.split}
        --output ${vars.metrics}/vua-${vars.vua_config}.json
    deps: ["${vars.vua}/model", corpus/vua18, corpus/vua-verb, corpus/mohx, corpus/trofi]
    outputs: ["${vars.metrics}/vua-${vars.vua_config}.json"]

  - name: evaluate-vua-torch
    help: The same before export, which MisNet as published can't have
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.vua}/model-calibrated ${vars.scoring}
        --output ${vars.metrics}/vua-${vars.vua_config}-torch.json
    deps: ["${vars.vua}/model-calibrated", corpus/vua18, corpus/vua-verb, corpus/mohx, corpus/trofi]
    outputs: ["${vars.metrics}/vua-${vars.vua_config}-torch.json"]

  - name: fit-vua-verb
    help: Train a detector on VUA Verb, and calibrate it on the validation set
    script:
      - python -m spacy_metaphor set-aside ${vars.verb}
      - >-
        python -m spacy train ${vars.configs}/${vars.verb_config}.cfg --output ${vars.verb}
        --paths.train corpus/vua-verb-sentences/train.spacy
        --paths.dev corpus/vua-verb-sentences/dev.spacy
        --vars.encoder ${vars.encoder} --vars.pos false ${vars.settings}
      - >-
        python -m spacy_metaphor calibrate ${vars.verb}/model-last
        corpus/vua-verb-sentences/dev.spacy --output ${vars.verb}/model --gpu-id ${vars.gpu}
    deps:
      - "${vars.configs}/${vars.verb_config}.cfg"
      - corpus/vua-verb-sentences
      - corpus/lexicon.jsonl
    outputs: ["${vars.verb}/model"]

  - name: evaluate-vua-verb
    help: Score that detector on VUA Verb
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.verb}/model vua-verb vua-verb-sentences
        ${vars.scoring} --output ${vars.metrics}/vua-verb-${vars.verb_config}.json
    deps: ["${vars.verb}/model", corpus/vua-verb, corpus/vua-verb-sentences]
    outputs: ["${vars.metrics}/vua-verb-${vars.verb_config}.json"]

  - name: folds-mohx
    help: Train and score a config on each fold of MOH-X that has no saved result
    script:
      - >-
        python -m spacy_metaphor crossval ${vars.configs}/${vars.crossval_config}.cfg corpus/mohx
        --output ${vars.metrics}/mohx-${vars.crossval_config} ${vars.folding} ${vars.settings}
    deps: [corpus/mohx, corpus/lexicon.jsonl]
    outputs: ["${vars.metrics}/mohx-${vars.crossval_config}/summary.json"]
    no_skip: true

  - name: folds-trofi
    help: Train and score a config on each fold of TroFi that has no saved result
    script:
      - >-
        python -m spacy_metaphor crossval ${vars.configs}/${vars.crossval_config}.cfg corpus/trofi
        --output ${vars.metrics}/trofi-${vars.crossval_config} ${vars.folding} ${vars.settings}
    deps: [corpus/trofi, corpus/lexicon.jsonl]
    outputs: ["${vars.metrics}/trofi-${vars.crossval_config}/summary.json"]
    no_skip: true

  - name: fit-mwe
    help: Train an MWE tagger on PARSEME, with or without STREUSLE
    script:
      - python -m spacy_metaphor set-aside ${vars.mwe}
      - >-
        python -m spacy train ${vars.configs}/mwe.cfg --output ${vars.mwe}
        --paths.streusle=${vars.streusle} ${vars.settings}
    deps: ["${vars.configs}/mwe.cfg", corpus/parseme, corpus/streusle]
    outputs: ["${vars.mwe}/model-last"]

  - name: evaluate-mwe
    help: Score that tagger on PARSEME
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.mwe}/model-last ${vars.scoring}
        --output ${vars.metrics}/mwe.json
    deps: ["${vars.mwe}/model-last", corpus/parseme]
    outputs: ["${vars.metrics}/mwe.json"]

  - name: fit-teacher
    help: Train a large model of metaphor and novelty on all the VUAMC training texts
    script:
      - python -m spacy_metaphor set-aside ${vars.teacher}
      - python -m spacy train ${vars.configs}/teacher.cfg --output ${vars.teacher} ${vars.settings}
      - >-
        python -m spacy_metaphor calibrate ${vars.teacher}/model-last corpus/vua18/dev.spacy
        --output ${vars.teacher}/model --gpu-id ${vars.gpu}
    deps: ["${vars.configs}/teacher.cfg", corpus/vuamc, corpus/vua18, corpus/vua18-sentences]
    outputs: ["${vars.teacher}/model"]

  - name: evaluate-teacher
    help: Score that teacher on VUA-18
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.teacher}/model vua18 ${vars.scoring}
        --output ${vars.metrics}/teacher.json
    deps: ["${vars.teacher}/model", corpus/vua18]
    outputs: ["${vars.metrics}/teacher.json"]

  - name: label-texts
    help: Have both teachers label a folder of text, leaving out the benchmarks' test sentences
    script:
      - >-
        python -m spacy_metaphor label ${vars.texts} --output ${vars.silver}
        --teacher ${vars.teacher}/model --teacher ${vars.mwe}/model-last
        --exclude corpus/vua18/test.spacy --exclude corpus/parseme/test.spacy
        --exclude corpus/mohx/all.spacy --exclude corpus/trofi/all.spacy
        --${vars.wordnet} --gpu-id ${vars.gpu}
    deps: ["${vars.teacher}/model", "${vars.mwe}/model-last", "${vars.texts}"]
    outputs: ["${vars.silver}"]

  - name: fit-student
    help: Train and prune a small model on silver and gold labels, then calibrate and export it
    script:
      - python -m spacy_metaphor set-aside ${vars.student}
      - >-
        python -m spacy train ${vars.configs}/student.cfg --output ${vars.student}
        --paths.silver ${vars.silver} --paths.examples=${vars.examples}
        --paths.streusle=${vars.streusle} ${vars.settings}
      - >-
        python -m spacy_metaphor calibrate ${vars.student}/model-last corpus/vua18/dev.spacy
        --output ${vars.student}/model-calibrated --gpu-id ${vars.gpu}
      - >-
        python -m spacy_metaphor export ${vars.student}/model-calibrated ${vars.student}/model
        --sample corpus/vua18/train.spacy
    deps:
      - "${vars.configs}/student.cfg"
      - "${vars.silver}"
      - corpus/vuamc
      - corpus/vua18
      - corpus/parseme
      - corpus/streusle
    outputs: ["${vars.student}/model"]

  - name: evaluate-student
    help: Score the int8 student on every benchmark
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.student}/model --split ${vars.split}
        --output ${vars.metrics}/student.json
    deps: ["${vars.student}/model", corpus/vua18, corpus/mohx, corpus/trofi, corpus/parseme]
    outputs: ["${vars.metrics}/student.json"]

  - name: fit-encoder
    help: Train an exported model further on every source and for every output, and export it
    script:
      - python -m spacy_metaphor set-aside ${vars.bundle}
      - >-
        python -m spacy train ${vars.configs}/bundled.cfg --output ${vars.bundle}
        --vars.encoder ${vars.encoder} --vars.earlier_model ${vars.encoder} ${vars.settings}
      - >-
        python -m spacy_metaphor export ${vars.bundle}/model-last ${vars.bundle}/encoder.zip
        --name bundle --sample corpus/standoff/reviews/train.spacy
    deps: ["${vars.configs}/bundled.cfg", corpus/vuamc, corpus/written, corpus/standoff]
    outputs: ["${vars.bundle}/encoder.zip"]

  - name: fit-heads
    help: Fit MisNet's head and the GCN on an exported encoder, and calibrate each
    script:
      - python -m spacy_metaphor set-aside ${vars.heads}
      - >-
        python -m spacy_metaphor fit-heads ${vars.heads_on} ${vars.heads_train}
        --lexicon corpus/lexicon.jsonl --output ${vars.heads}/fitted.zip
      - >-
        python -m spacy_metaphor calibrate ${vars.heads}/fitted.zip ${vars.heads_dev}
        --output ${vars.heads}/misnet-calibrated.zip
      - >-
        python -m spacy_metaphor calibrate ${vars.heads}/misnet-calibrated.zip ${vars.heads_dev}
        --architecture gcn --output ${vars.heads}/model.zip
    deps: ["${vars.heads_on}", corpus/vuamc, corpus/lexicon.jsonl]
    outputs: ["${vars.heads}/model.zip"]

  - name: evaluate-heads
    help: Score that model on every benchmark, and its GCN on VUA-18
    script:
      - >-
        python -m spacy_metaphor evaluate ${vars.heads}/model.zip --split ${vars.split}
        --output ${vars.metrics}/misnet.json
      - >-
        python -m spacy_metaphor evaluate ${vars.heads}/model.zip vua18 --architecture gcn
        --split ${vars.split} --output ${vars.metrics}/gcn.json
    deps: ["${vars.heads}/model.zip", corpus/vua18, corpus/film-reviews, corpus/magpie]
    outputs: ["${vars.metrics}/misnet.json", "${vars.metrics}/gcn.json"]

  - name: ship
    help: Replace the bundled model with that of `bundle` or `heads`, if it has every output
    script:
      - python -m spacy_metaphor ship ${vars.heads}/model.zip spacy_metaphor/runtime/bundled
    deps: ["${vars.heads}/model.zip"]
    outputs: [spacy_metaphor/runtime/bundled]

  - name: package
    help: Build a wheel of a trained pipeline
    script:
      - >-
        python -m spacy package ${vars.model} packages --meta-path ${vars.configs}/package.json
        --name metaphor_${vars.run} --build wheel --force
    deps: ["${vars.model}"]
    outputs: [packages]

directories: [packages]

assets:
  - dest: assets/vua18/VUA_seq_formatted_train.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUAsequence/VUA_seq_formatted_train.csv
    checksum: "cb761e38325b3cba56f3245c26da1740"
  - dest: assets/vua18/VUA_seq_formatted_val.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUAsequence/VUA_seq_formatted_val.csv
    checksum: "93e7a0e19c4a7ea4f814299fd67e3d96"
  - dest: assets/vua18/VUA_seq_formatted_test.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUAsequence/VUA_seq_formatted_test.csv
    checksum: "627c5c29b8025ce00ed706157b5755ec"
  - dest: assets/vua-verb/VUA_formatted_train.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUA/VUA_formatted_train.csv
    checksum: "11e717094f8e79909f2a4810b7e229fe"
  - dest: assets/vua-verb/VUA_formatted_val.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUA/VUA_formatted_val.csv
    checksum: "8a22f5328c196feaa256bfe861bdbef3"
  - dest: assets/vua-verb/VUA_formatted_test.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/VUA/VUA_formatted_test.csv
    checksum: "3bfd485239db756f4664d60aa015d0c5"
  - dest: assets/mohx/MOH-X_formatted_svo_cleaned.csv
    url: https://raw.githubusercontent.com/RuiMao1988/Sequential-Metaphor-Identification/eb924b57415f9d92d3b97df8f14881d5b200ff78/data/MOH-X/MOH-X_formatted_svo_cleaned.csv
    checksum: "04c0307e689680f38dfd159fba294b7d"
  - dest: assets/trofi/TroFi_formatted_all3737.csv
    url: https://raw.githubusercontent.com/omidrohanian/metaphor_mwe/65342bfd303644a49410a917d74105e2de51bc6d/datasets/trofi/TroFi_formatted_all3737.csv
    checksum: "d674a97e0a50ba9043dc54d7f3a54966"
  - dest: assets/vuamc/2541.zip
    url: https://raw.githubusercontent.com/Pruthvik-Reddy/weeding_out_conventional_metaphors/d2add9a496dd3bb94c92c955ba262784ff3a9b97/2541.zip
    checksum: "a5362794aea1e5b128c58008fc377612"
  - dest: assets/parseme/train.cupt
    url: https://raw.githubusercontent.com/shivaat/VMWE-Identification/16e18c6f1772a1d91b3d93130dc890de9bf561e2/DATA/EN/train.cupt
    checksum: "d49ecce4fe728611b8e683c4862972ca"
  - dest: assets/parseme/test.cupt
    url: https://raw.githubusercontent.com/shivaat/VMWE-Identification/16e18c6f1772a1d91b3d93130dc890de9bf561e2/DATA/EN/test.cupt
    checksum: "c2aa170ec9736053f016269b6cce6046"
  - dest: assets/novelty/vuamc_novelty.csv
    url: https://raw.githubusercontent.com/UKPLab/emnlp2018-novel-metaphors/17df464365307bd5252be446ddb74298494953c7/annotation/vuamc_novelty.csv
    checksum: "fe3febea2af61396650cd9463e61f9c0"
  # No checksum is on record for this file. The converter checks its structure.
  - dest: assets/streusle/streusle.ud_train.conllulex
    url: https://raw.githubusercontent.com/nert-nlp/streusle/9eb4fa91fce7edc28dcfb3761a81dbbd473de9a9/train/streusle.ud_train.conllulex
  # Only `bundle`, `heads` and the further benchmarks need these: `spacy project assets --extra`.
  - dest: assets/film-reviews/metaphor_dataset.csv
    url: https://raw.githubusercontent.com/Weihang-Huang/MetaphorIdentification/e628c15863a1dcc297b3d69d7e09e459d2b93db1/Corpus/metaphor_dataset.csv
    checksum: "bdbfdf3d4897c7efcfb211e683083f1d"
    extra: true
  - dest: assets/jankowiak/jankowiak.jsonl
    url: https://raw.githubusercontent.com/Mionies/Metaphors_and_Analogies/a7c66ec034fa6d426ac27bc3122a4583ab46f0d6/datasets/Jankowiak/jankowiak.jsonl
    checksum: "3038bef27527f208e0fe5e07175ab2cb"
    extra: true
  - dest: assets/lcc/train.csv
    url: https://raw.githubusercontent.com/EhsanAghazadeh/Metaphors_in_PLMs/48b0f7adb97dc6c9e4e8bcc02bd4b83d4b6b2219/data/multi_ling/lcc_en/train.csv
    checksum: "c2c778999105e4eaa3acd6afaf38411b"
    extra: true
  - dest: assets/vua20/test.tsv
    url: https://raw.githubusercontent.com/MajiBear000/WSCMM/8919f07e28b50aed061f05ace23bb8f38bfa1a8f/data/VUA20/test.tsv
    checksum: "6f2eb46ee91f8edd07c3d9bb5f13fc50"
    extra: true
  - dest: assets/magpie/inputs
    git:
      repo: https://github.com/vernadankers/mt_idioms
      branch: acl22
      path: data/magpie/inputs
    extra: true
