title: "spacy-tempord"
description: "Train, score and package the temporal ordering model. See docs/training.md."

vars:
  # "git" fetches the corpora; anything else is a folder that already holds them.
  corpora: "git"
  # The first stage's config, in configs/.
  model: "sm"

workflows:
  all: [fetch, convert, pretrain, train, train-chronology, evaluate, package]
  smoke: [smoke-data, smoke-train, smoke-chronology, smoke-evaluate, smoke-package]
  release: [fetch, convert, pretrain, release-teacher, release-trf, release-label, release-start, release-student, release-chronicles, release-sm, release-matcher]
  papers: [fetch, papers-experiments]

commands:
  - name: fetch
    help: "Fetch the corpora, or copy them from a folder, and verify them."
    script:
      - 'python -m spacy_tempord fetch assets/corpora.json output/corpora --source "${vars.corpora}"'
    deps: [assets/corpora.json]
    outputs: [output/corpora]

  - name: convert
    help: "Convert MATRES and the marked chronologies to DocBins."
    script:
      - "python -m spacy_tempord convert output/corpora output/matres"
      - "python -m spacy_tempord convert assets/chronologies output/chronologies --corpora output/corpora"
    deps: [output/corpora, assets/chronologies]
    outputs: [output/matres, output/chronologies]

  - name: pretrain
    help: "Pretrain the timex vectors."
    script:
      - "python -m spacy_tempord train configs/timex.cfg output/timex"
    deps: [configs/timex.cfg]
    outputs: [output/timex/model]

  - name: train
    help: "The first stage: train an orderer of verbs on MATRES."
    script:
      - "python -m spacy_tempord train configs/${vars.model}.cfg output/${vars.model}/verbs --set paths.train=output/matres/train.spacy --set paths.dev=output/matres/dev.spacy --set paths.timex=output/timex/model"
    deps: ["configs/${vars.model}.cfg", output/matres, output/timex/model]
    outputs: ["output/${vars.model}/verbs/model"]

  - name: train-chronology
    help: "The second stage: teach that orderer to read a chronology."
    script:
      - "python -m scripts.second_stage ${vars.model} output"
    deps: [configs/chronology.cfg, configs/chronology-trf.cfg, "output/${vars.model}/verbs/model", output/chronologies]
    outputs: ["output/${vars.model}/model"]

  - name: evaluate
    help: "Score the model."
    script:
      - "python -m spacy_tempord evaluate output/${vars.model}/model output/matres/dev.spacy output/matres/test.spacy output/chronologies/dev.spacy --corpora output/corpora --output output/${vars.model}/scores.json"
    deps: ["output/${vars.model}/model", output/matres, output/chronologies, output/corpora]
    outputs: ["output/${vars.model}/scores.json"]

  - name: package
    help: "Build the model's wheel, and beside it the plugin's, which it requires."
    script:
      - "python -m spacy_tempord package output/${vars.model}/model output/${vars.model}/wheels --name tempord_${vars.model} --include NOTICE --include LICENSE --include LICENSE-APACHE-2.0"
      - "python -m build --outdir output/${vars.model}/wheels"
    deps: ["output/${vars.model}/model"]
    outputs: ["output/${vars.model}/wheels"]

  - name: release-teacher
    help: "Train the first stage of trf."
    script:
      - "python -m spacy_tempord train configs/trf.cfg output/release/trf/verbs --set paths.timex=output/timex/model"
    deps: [configs/trf.cfg, output/matres, output/timex/model]
    outputs: [output/release/trf/verbs/model]

  - name: release-trf
    help: "Train its second stage, and replace the bundled weights of trf."
    script:
      - "python -m scripts.second_stage trf output --output output/release/trf"
      - "python -m spacy_tempord bundle output/release/trf/model spacy_tempord/weights/trf"
    deps: [configs/chronology-trf.cfg, output/release/trf/verbs/model, output/chronologies]
    outputs: [output/release/trf/model, spacy_tempord/weights/trf]

  - name: release-label
    help: "Let the first stage of trf label the silver texts and WikiWars."
    script:
      - "python -m spacy_tempord distil output/release/trf/verbs/model output/corpora output/release/labelled"
    deps: [output/release/trf/verbs/model, output/corpora]
    outputs: [output/release/labelled]

  - name: release-start
    help: "Train the model that distillation starts from."
    script:
      - "python -m spacy_tempord train configs/sm.cfg output/release/start --set paths.timex=output/timex/model"
    deps: [configs/sm.cfg, output/matres, output/timex/model]
    outputs: [output/release/start/model]

  - name: release-student
    help: "Narrow that model, and teach it trf's labels."
    script:
      - "python -m spacy_tempord train configs/distil.cfg output/release/student --set paths.timex=output/timex/model --set paths.start=output/release/start/model --set paths.extra=output/release/labelled"
    deps: [configs/distil.cfg, output/matres, output/timex/model, output/release/start/model, output/release/labelled]
    outputs: [output/release/student/model]

  - name: release-chronicles
    help: "Finish the student with chronicles. That ends the first stage of sm."
    script:
      # With no weight on the score, the last checkpoint is kept: dev has no chronicles to judge by.
      - >-
        python -m spacy_tempord train configs/distil.cfg output/release/sm/verbs
        --set paths.timex=output/timex/model
        --set paths.start=output/release/student/model
        --set paths.extra=output/release/labelled
        --set initialize.components.event_pair_orderer.narrow_to=null
        --set corpora.train.chronicles=2000
        --set system.seed=1
        --set training.max_steps=600
        --set training.optimizer.learn_rate.initial_rate=0.00005
        --set training.score_weights.temporal_f=0
    deps: [configs/distil.cfg, output/matres, output/timex/model, output/release/student/model, output/release/labelled]
    outputs: [output/release/sm/verbs/model]

  - name: release-sm
    help: "Train its second stage, and replace the bundled weights of sm."
    script:
      - "python -m scripts.second_stage sm output --output output/release/sm"
      - "python -m spacy_tempord bundle output/release/sm/model spacy_tempord/weights/sm"
    deps: [configs/chronology.cfg, output/release/sm/verbs/model, output/chronologies]
    outputs: [output/release/sm/model, spacy_tempord/weights/sm]

  - name: release-matcher
    help: "Fit the matcher to what sm finds in the case files, and replace its bundled weights."
    script:
      - "python -m scripts.train_matcher assets/chronologies/case_files spacy_tempord/merging/matching/weights.safetensors"
      - "python -m scripts.score_merging assets/chronologies/case_files/dev"
    deps: [assets/chronologies/case_files, spacy_tempord/weights/sm]
    outputs: [spacy_tempord/merging/matching/weights.safetensors]

  - name: papers-experiments
    help: "Rerun both papers' experiments, going on where an earlier run stopped."
    script:
      - "python -m scripts.papers --corpora output/corpora --work output/papers --page docs/papers.md"
    no_skip: true

  - name: smoke-data
    help: "Verify and convert the tiny corpus."
    script:
      - "python -m spacy_tempord fetch assets/tiny.json output/smoke/corpora --source assets/tiny"
      - "python -m spacy_tempord convert output/smoke/corpora output/smoke/matres --dev-documents 1"
      - "python -m spacy_tempord convert assets/tiny/chronologies output/smoke/chronologies"
    deps: [assets/tiny.json, assets/tiny]
    outputs: [output/smoke/corpora, output/smoke/matres, output/smoke/chronologies]

  - name: smoke-train
    help: "Pretrain and train for a few steps."
    script:
      - "python -m spacy_tempord train configs/timex.cfg output/smoke/timex --set training.max_steps=120 --set training.eval_frequency=120"
      - "python -m spacy_tempord train configs/${vars.model}.cfg output/smoke/${vars.model}/verbs --set paths.train=output/smoke/matres/train.spacy --set paths.dev=output/smoke/matres/dev.spacy --set paths.timex=output/smoke/timex/model --set training.max_steps=60 --set training.eval_frequency=60 --set corpora.train.stories=20"
    deps: [configs/timex.cfg, "configs/${vars.model}.cfg", output/smoke/matres]
    outputs: ["output/smoke/${vars.model}/verbs/model"]

  - name: smoke-chronology
    help: "Train the second stage for a few steps."
    script:
      - "python -m scripts.second_stage ${vars.model} output/smoke --set training.max_steps=30 --set training.eval_frequency=30 --set training.optimizer.learn_rate.warmup_steps=5 --set training.batcher.size=200 --set corpora.train.verb_words=100 --set corpora.train.verbs.stories=20"
    deps: [configs/chronology.cfg, configs/chronology-trf.cfg, "output/smoke/${vars.model}/verbs/model", output/smoke/chronologies]
    outputs: ["output/smoke/${vars.model}/model"]

  - name: smoke-evaluate
    help: "Score the smoke model."
    script:
      - "python -m spacy_tempord evaluate output/smoke/${vars.model}/model output/smoke/matres/test.spacy output/smoke/chronologies/dev.spacy --corpora output/smoke/corpora --dev-documents 1 --output output/smoke/${vars.model}/scores.json"
    deps: ["output/smoke/${vars.model}/model"]
    outputs: ["output/smoke/${vars.model}/scores.json"]

  - name: smoke-package
    help: "Build en_tempord_smoke and the plugin."
    script:
      - "python -m spacy_tempord package output/smoke/${vars.model}/model output/smoke/${vars.model}/wheels --name tempord_smoke --include NOTICE --include LICENSE --include LICENSE-APACHE-2.0"
      - "python -m build --outdir output/smoke/${vars.model}/wheels"
    deps: ["output/smoke/${vars.model}/model"]
    outputs: ["output/smoke/${vars.model}/wheels"]
