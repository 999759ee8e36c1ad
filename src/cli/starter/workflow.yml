name: fleetcheck

on: [push, pull_request]

permissions:
  contents: read

# Written here, since a pull request from a fork sees no repository variables.
env:
  FLEETCHECK_GIT: "SOURCE_URL"
  FLEETCHECK_COMMIT: "SOURCE_COMMIT"

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
INSTALL_STEPS
      - name: Replay the scenarios
        run: fleetcheck verify --format github --html
      - name: Publish the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: reports/
