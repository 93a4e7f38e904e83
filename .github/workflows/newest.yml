name: Newest and oldest releases
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:
permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.x", resolution: highest, blas: Haswell, threads: 1 }
          - { python: "3.15", resolution: lowest-direct, blas: Nehalem, threads: 2 }
    runs-on: ubuntu-latest
    env:
      OPENBLAS_CORETYPE: ${{ matrix.blas }}
      OPENBLAS_NUM_THREADS: ${{ matrix.threads }}
      WORKBOOK_NO_SKIPS: "1"
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          sudo apt-get update && sudo apt-get install -y bubblewrap
          sudo npm install --global configurable-http-proxy@5
          pip install uv
          uv pip install --system --resolution ${{ matrix.resolution }} --editable ".[test]"
      - run: pytest -n 2 --dist loadscope
