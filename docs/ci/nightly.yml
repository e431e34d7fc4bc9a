# .github/workflows/nightly.yml: a sweep over four machines, merged, signed, and held against the last pass.
name: nightly
on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
  actions: read

jobs:
  sweep:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci # and whatever your validators need
      - name: Fetch the last run that passed, if there is one
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          last=$(gh run list --workflow nightly.yml --branch "$GITHUB_REF_NAME" --status success --limit 1 --json databaseId --jq '.[].databaseId')
          if [ -z "$last" ]; then exit 0; fi
          kept=$(gh api "repos/$GITHUB_REPOSITORY/actions/runs/$last/artifacts?name=gatespike-run" --jq '.artifacts[] | select(.expired | not) | .id')
          if [ -n "$kept" ]; then
            gh run download "$last" --name gatespike-run --dir baseline
          else
            echo "::warning::The last pass has expired, so this run is compared with nothing and starts a new baseline."
          fi
      - uses: ./node_modules/gatespike
        with:
          shard: ${{ matrix.shard }}/4
          baseline: ${{ hashFiles('baseline/manifest.json') && 'baseline' || '' }}
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: gatespike-out

  merge:
    needs: sweep
    if: ${{ !cancelled() }} # a lost shard must fail this job, not skip it
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci
      - uses: actions/download-artifact@v4
        with: { pattern: shard-*, path: shards }
      - uses: ./node_modules/gatespike
        with:
          command: merge
          shards: shards
          sign-key: ${{ secrets.GATESPIKE_SIGN_KEY }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: gatespike-run
          path: gatespike-out
