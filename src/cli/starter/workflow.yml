name: fleetcheck

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install fleetcheck
        env:
          # Set under Settings, Secrets and variables, Actions, Variables.
          FLEETCHECK_GIT: ${{ vars.FLEETCHECK_GIT }}
        run: |
          if [ -z "$FLEETCHECK_GIT" ]; then
            echo "::error::Set the repository variable FLEETCHECK_GIT to the Git URL of your copy of fleetcheck."
            exit 1
          fi
          cargo install --locked --git "$FLEETCHECK_GIT" fleetcheck
      - name: Replay the scenarios
        run: fleetcheck verify --format github
      - name: Publish the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: reports/
