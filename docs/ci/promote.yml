# .github/workflows/promote.yml: publish only what the latest nightly run measured and passed.
name: promote
on: workflow_dispatch
permissions:
  contents: read
  actions: read

jobs:
  promote:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci # and your validators' tools, at the versions that were measured
      - name: Fetch the latest run, whatever its verdict
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status completed --limit 1 --json databaseId --jq '.[].databaseId')
          gh run download "$last" --name gatespike-run --dir gatespike-out
      - uses: ./node_modules/gatespike
        with:
          command: check
          public-key: gatespike.pub
          max-age: 24h
      - run: ./publish.sh # your own step
