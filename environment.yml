name: rmwidgets
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - nodejs=26
  - pip
  - pip:
      # The libraries come from PyPI, since conda-forge's builds can be older than pyproject.toml requires.
      - -e .[test]
