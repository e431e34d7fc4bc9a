# .github/workflows/pull-request.yml: the report as the job's summary, and as a comment.
name: gates
on: pull_request
permissions:
  contents: read
  pull-requests: write

jobs:
  measure:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22 }
      - run: npm ci # and whatever your validators need
      - uses: ./node_modules/gatespike
      - name: Comment # a fork's token may not
        if: ${{ !cancelled() && hashFiles('gatespike-out/report.md') && !github.event.pull_request.head.repo.fork }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file gatespike-out/report.md
