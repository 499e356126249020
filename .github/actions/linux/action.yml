name: Linux setup
description: Node 20 on the PATH, and the Node 24 that some hosts and the release rehearsal need

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v5
      with:
        node-version: 24
    - run: echo "HIVE_MIND_HOSTS_NODE=$(command -v node)" >> "$GITHUB_ENV"
      shell: bash
    - uses: actions/setup-node@v5
      with:
        node-version: 20
        cache: npm
