      - uses: actions/checkout@v7
      - name: Restore fleetcheck
        id: cache
        uses: actions/cache/restore@v6
        with:
          path: ~/.cargo/bin/fleetcheck
          key: fleetcheck-${{ runner.os }}-${{ runner.arch }}-${{ env.FLEETCHECK_COMMIT }}
      - name: Build fleetcheck, once for each commit of it
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          if [ -z "$FLEETCHECK_GIT" ] || [ -z "$FLEETCHECK_COMMIT" ]; then
            echo "::error::Fill in FLEETCHECK_GIT and FLEETCHECK_COMMIT at the top of this workflow."
            exit 1
          fi
          cargo install --locked --git "$FLEETCHECK_GIT" --rev "$FLEETCHECK_COMMIT" fleetcheck
      # The build is saved now, so that it is kept even if the scenarios fail.
      - name: Save fleetcheck
        if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v6
        with:
          path: ~/.cargo/bin/fleetcheck
          key: ${{ steps.cache.outputs.cache-primary-key }}
