# .gitlab-ci.yml: a scheduled sweep with a promotion step, and a report on each merge request.
stages: [measure, merge, promote]
default:
  image: node:22 # with whatever your validators need
  before_script:
    # Without its scope, a variable reaches every job, and so the validators.
    - if [ -n "$GATESPIKE_SIGN_KEY" ]; then echo "Scope GATESPIKE_SIGN_KEY to gatespike-signing."; exit 1; fi
    - npm ci

.nightly:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"

sweep:
  extends: .nightly
  stage: measure
  parallel: 4
  script:
    - npx gatespike run --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shards/$CI_NODE_INDEX"
  artifacts:
    paths: [shards]

merge:
  extends: .nightly
  stage: merge
  # GATESPIKE_SIGN_KEY is a protected variable of the type File, with the environment scope gatespike-signing.
  environment: { name: gatespike-signing, action: prepare }
  before_script: [npm ci]
  script:
    - npx gatespike merge shards/* --sign "$GATESPIKE_SIGN_KEY"
  artifacts:
    when: always
    paths: [gatespike-out]
    reports: { junit: gatespike-out/junit.xml }

promote:
  extends: .nightly
  stage: promote
  needs: [merge]
  script:
    - npx gatespike check gatespike-out --key gatespike.pub --max-age 24h
    - ./publish.sh # your own step

merge-request:
  stage: measure
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    - npx gatespike run
  artifacts:
    when: always
    expose_as: gatespike report
    paths: [gatespike-out/report.html]
    reports: { junit: gatespike-out/junit.xml }
