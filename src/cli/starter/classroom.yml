# For GitHub Classroom: it grades the game at the root of a learner's repository, on every push.
# If your course does not use Classroom, delete this file.
name: Autograding Tests

on: [push, repository_dispatch, workflow_dispatch]

permissions:
  contents: read

env:
  FLEETCHECK_GIT: "SOURCE_URL"
  FLEETCHECK_COMMIT: "SOURCE_COMMIT"

jobs:
  # Classroom looks for a job with this name.
  run-autograding-tests:
    runs-on: ubuntu-latest
    # The template has no game to grade.
    if: github.actor != 'github-classroom[bot]' && !github.event.repository.is_template
    steps:
INSTALL_STEPS
      - name: Grade the game
        run: fleetcheck verify --assignment assignment.yaml --format github
