version: 2
densities: [0.1, 0.25, 0.5] # the files are small
corpora:
  quiz: { path: data, class: synthetic }
validators:
  checks: { module: ./checks.mjs }
gates:
  - id: no-test-leak
    corruptor: { use: split-leak, file: train.jsonl, from: test.jsonl, expect: LEAK }
  - id: no-duplicates
    corruptor: { use: duplicate-record, file: train.jsonl, expect: DUPLICATE }
  - id: no-near-duplicates
    corruptor: { use: near-duplicate, file: train.jsonl, field: question, expect: DUPLICATE }
  - id: answer-is-a-choice
    corruptor: { use: answer-not-in-choices, file: test.jsonl, expect: BAD_ANSWER }
  - id: topics-balanced
    corruptor: { use: label-flip, file: test.jsonl, field: topic, expect: UNBALANCED }
  - id: turns-alternate
    corruptor: { use: role-order, file: chat.jsonl, expect: BAD_TURNS }
  - id: no-email-addresses
    corruptor: { use: planted-pii, file: chat.jsonl, field: messages.1.content, expect: PII }
