# shellcheck shell=bash
# Sourced by the tests of variables, after tap.sh.
if ! grep -q 'define HAVE_LIBDW' "$BUILD_DIR/config.h"; then
    exits 'a build without libdw says so' 0 'variables are not named: .*libdw' \
        dump --variables "$BUILD_DIR/data/shop-x86_64.elf"
    finish
    exit 0
fi
# No debug file of this system must be found.
export SMVIEW_DEBUG_DIRS=

# names FUNCTION FILE [FILTER]: a line for each row, with the variable in each location or "-".
# FILTER picks another text for a location.
names() {
    "$SMVIEW" dump --json --variables -f "$1" "$2" | jq -r '.functions[0].safepoints[] |
        [.. | objects | select(has("register") or (.base | type) == "string") |
         if .variable then '"${3-.variable}"' else "-" end] | join(" ")'
}

# shellcheck disable=SC2034 # for the tests
typed='"\(.variable):\(.type)"'

lines() {
    printf '%s\n' "$@"
}
