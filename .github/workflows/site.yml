# Publishes the workbench on GitHub Pages. In the repository's settings, set Pages to "GitHub Actions".
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      - uses: actions/configure-pages@v5
        id: pages
      - run: pip install ".[dev]"
      - name: Build the site
        env:
          ADDRESS: ${{ steps.pages.outputs.base_url }}/
        run: python site/build.py dist/site --address "$ADDRESS" --source "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Check that it gives the installed package's figures
        run: HOUSEEDGE_SITE=dist/site pytest tests/site/test_parity.py
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v4
        id: publish
