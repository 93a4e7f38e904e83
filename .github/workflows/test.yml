name: Test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        if: runner.os == 'Linux'
        with:
          node-version: 26
      - name: Test, with the browser and the sandbox required
        if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          bash .ci/run
      - name: Test, without the sandbox, which needs Linux
        if: runner.os != 'Linux'
        shell: bash
        run: |
          python run.py test --collect-only -q
          "$(find .venv -maxdepth 2 -name 'playwright*')" install chromium
          python run.py test
