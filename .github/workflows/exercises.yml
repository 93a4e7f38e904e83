# For a private copy of this repository: commit your exercises with `git add --force private`, and
# set the repository variable PRIVATE_EXERCISES to that folder. Never do so in a public fork.
name: Check the private exercises
on: [push, pull_request]
permissions:
  contents: read

jobs:
  check:
    if: vars.PRIVATE_EXERCISES != ''
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - run: python run.py check-exercises "$DIRECTORY"
        env:
          DIRECTORY: ${{ vars.PRIVATE_EXERCISES }}
