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
          MARK: <!-- gatespike ${{ github.workflow }} --> # every workflow comments as the same user
        run: |
          { echo "$MARK"; cat gatespike-out/report.md; } > "$RUNNER_TEMP/comment.md"
          issues="repos/$GITHUB_REPOSITORY/issues"
          own=$(gh api --paginate "$issues/$NUMBER/comments" --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id')
          if [ -n "$own" ]; then
            gh api --silent --method PATCH "$issues/comments/${own%%[!0-9]*}" --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
