# Releases one package from a tag such as snow-search-v0.1.0. See docs/releasing.md.
name: Release

on:
  push:
    tags: ["*-v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      package: ${{ steps.tag.outputs.package }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Check the version, the changelog, and that core is tagged
        id: tag
        working-directory: scripts
        run: |
          package=$(python -m release.tags "$GITHUB_REF_NAME")
          echo "package=$package" >> "$GITHUB_OUTPUT"
          echo "PACKAGE=$package" >> "$GITHUB_ENV"
      - name: Point the READMEs' links at this tag
        working-directory: scripts
        run: python -m release.readmes "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob/$GITHUB_REF_NAME"
      - run: python scripts/test --session build -- "$PACKAGE"
      - name: Check that the wheel installs, with core from the index
        run: python -m pip install --dry-run "dist/$PACKAGE/"*.whl
      - uses: actions/upload-artifact@v4
        with:
          name: distributions
          path: dist/${{ steps.tag.outputs.package }}/
          if-no-files-found: error
      - if: steps.tag.outputs.package != 'hermes-search-core'
        run: python scripts/test --session bundle -- "$PACKAGE"
      - if: steps.tag.outputs.package != 'hermes-search-core'
        uses: actions/upload-artifact@v4
        with:
          name: bundle
          path: build/bundles/
          if-no-files-found: error

  tests:
    needs: build
    uses: ./.github/workflows/tests.yml

  publish:
    needs: [build, tests]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: release-${{ needs.build.outputs.package }}
    permissions:
      id-token: write # trusted publishing; this job runs none of the project's code
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: distributions
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1

  publish-bundle:
    needs: [build, publish]
    if: needs.build.outputs.package != 'hermes-search-core'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    environment: bundles
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          name: bundle
          path: build/bundles/
      - name: Push the bundle, and show its catalog entry
        working-directory: scripts
        env:
          PACKAGE: ${{ needs.build.outputs.package }}
          BUNDLES: ${{ vars.BUNDLES_REPOSITORY || format('{0}-bundles', github.repository) }}
          DEPLOY_KEY: ${{ secrets.BUNDLES_DEPLOY_KEY }}
          GH_TOKEN: ${{ github.token }}
        run: |
          umask 077
          printf '%s\n' "$DEPLOY_KEY" > "$RUNNER_TEMP/key"
          gh api meta --jq '"github.com " + .ssh_keys[]' > "$RUNNER_TEMP/hosts"
          export GIT_SSH_COMMAND="ssh -i $RUNNER_TEMP/key -o UserKnownHostsFile=$RUNNER_TEMP/hosts"
          entry=$(python -m release.publish "../build/bundles/$PACKAGE" "git@github.com:$BUNDLES.git")
          printf '### Catalog entry\n~~~json\n%s\n~~~\n' "$entry" >> "$GITHUB_STEP_SUMMARY"
