name: fleetcheck

# Each pull request gets a run, so a push to its branch does not need another.
on:
  push:
    branches: [main, master]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# These are written here, because a pull request from a fork cannot see repository variables.
env:
  FLEETCHECK_GIT: "SOURCE_URL"
  FLEETCHECK_COMMIT: "SOURCE_COMMIT"

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
INSTALL_STEPS
      - name: Check that the committed reports are up to date
        if: ${{ hashFiles('reports/test-results.md') != '' }}
        run: fleetcheck verify --check
      # Committed reports are removed first, so that only this run's results can be published.
      - name: Replay the scenarios
        if: ${{ !cancelled() }}
        run: |
          rm -rf reports
          fleetcheck verify --format github --html
      - name: Publish the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: reports/
