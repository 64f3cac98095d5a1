name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: write
jobs:
  release:
    runs-on: ubuntu-latest
    env:
      HAS_PYPI_TOKEN: ${{ secrets.PYPI_TOKEN != '' }}
      HAS_NPM_TOKEN: ${{ secrets.NPM_TOKEN != '' }}
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: v2.11.2
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - uses: gradle/actions/setup-gradle@v5
        with:
          gradle-version: 9.3.1
          cache-disabled: true
      - name: Build the wheels, the npm packages and the Maven repository
        run: |
          packages=$RUNNER_TEMP/packages
          go run ./packaging -gradle -version "$GITHUB_REF_NAME" "$packages"
          (cd "$packages" && zip -qr skillgen-maven.zip maven)
          gh release upload "$GITHUB_REF_NAME" "$packages"/{pypi,npm}/* "$packages/skillgen-maven.zip"
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
      - name: Publish to PyPI
        if: env.HAS_PYPI_TOKEN == 'true'
        run: pipx run twine upload "$RUNNER_TEMP"/packages/pypi/*
        env:
          TWINE_USERNAME: __token__
          TWINE_PASSWORD: ${{ secrets.PYPI_TOKEN }}
      - uses: actions/setup-node@v6
        if: env.HAS_NPM_TOKEN == 'true'
        with:
          node-version: 24
          registry-url: https://registry.npmjs.org
      - name: Publish to npm
        if: env.HAS_NPM_TOKEN == 'true'
        # The launcher comes last, since it needs the others.
        run: |
          cd "$RUNNER_TEMP/packages/npm"
          case $GITHUB_REF_NAME in *-*) tag=next ;; *) tag=latest ;; esac
          for package in skillgen-cli-[a-z]*.tgz skillgen-cli-[0-9]*.tgz; do npm publish --tag "$tag" "./$package"; done
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
