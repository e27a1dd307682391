#!/bin/sh
# Runs cmocka programs side by side, shows the output of those that fail, and adds up the results.
set -u

# Many of them mostly wait for a terminal, so there are two to a core.
# shellcheck disable=SC2016 # The inner shell expands these.
printf '%s\n' "$@" | xargs -r -n 1 -P "$((2 * $(nproc 2>/dev/null || echo 2)))" \
    sh -c 'timeout 600 "$0" >"$0.log" 2>&1 </dev/null; echo $? >"$0.status"'

passed=0
failed=0
for program in "$@"; do
    started=$(grep -c '^\[ RUN      \]' "$program.log")
    good=$(grep -c '^\[       OK \]' "$program.log")
    # A test of real rigs is skipped where those are not at hand. cmocka lists it once more at the end.
    skipped=$(sed '/^\[==========\].* run\.$/q' "$program.log" | grep -c '^\[  SKIPPED \]')
    bad=$((started - good - skipped))
    # A leak or a crash after the last test shows only in the exit status.
    if [ "$bad" -eq 0 ] && { [ "$good" -eq 0 ] || [ "$(cat "$program.status")" -ne 0 ]; }; then
        bad=1
    fi
    if [ "$bad" -ne 0 ]; then
        echo "FAIL $program"
        grep -v '^\[       OK \]' "$program.log"
    fi
    passed=$((passed + good))
    failed=$((failed + bad))
done
echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ] && [ "$passed" -gt 0 ]
