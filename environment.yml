# The conda route: conda env create -f environment.yml && conda activate graph-slope
name: graph-slope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - geopandas>=1.0.1
  - jinja2
  - joblib>=1.3
  - jsonschema>=4.18
  - lazy-loader>=0.4
  - libpysal>=4.12
  - matplotlib-base>=3.9
  - networkx>=3.2
  - numba>=0.61
  - numpy>=2
  - osmnx-base>=2.1
  - packaging<26 # Snakemake's bound, which pip cannot impose on conda's packages
  - pandas>=2.2.2
  - pillow
  - pip
  - pyarrow>=17
  - pygments
  - pyogrio>=0.10
  - scikit-learn>=1.6
  - scipy>=1.15
  - shapely>=2.1
  - sqlite>=3.45 # Snakemake fails at import with an older one
  - tqdm>=4.66
  - pip:
      - pygsp>=0.6
      - snakemake>=9.5.1
