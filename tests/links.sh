#!/bin/bash
# The manual's relative links and anchors lead somewhere, in the source tree and as installed.
# shellcheck disable=SC2016 # the backquotes are Markdown
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

# anchors PAGE: those that GitHub makes of its headings.
anchors() {
    sed -En 's/^#+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# broken_links PAGE...
broken_links() {
    local page link file
    for page; do
        while read -r link; do
            file=$(dirname "$page")/${link%%#*}
            [[ $link != '#'* ]] || file=$page
            [[ -f $file ]] && { [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" <(anchors "$file"); } ||
                echo "$page: $link"
        done < <(sed -E '/^    /d; s/`[^`]*`//g' "$page" | grep -oP '\]\(\K[^):]+(?=\))')
    done
}

pages_under() { (cd "$1" && find . -name '*.md' | sort); }

printf '%s\n' '## A `b`, c' '[1](#a-b-c) [2](#a) [3](page.md#a-b-c) [4](lost.md) `[5](code)`' >page.md
same 'a missing file or heading is noticed' $'page.md: #a\npage.md: lost.md' "$(broken_links page.md)"

none 'links in the source tree' "$(broken_links "$SOURCE_DIR"/*.md "$SOURCE_DIR"/doc/*/*.md)"
same 'the README lists every page' "$(pages_under "$SOURCE_DIR/doc")" \
    "$(grep -oP '\(doc\K/[^)#]+\.md' "$SOURCE_DIR/README.md" | sed 's/^/./' | sort -u)"
none 'the pages that comments name exist' "$(cd "$SOURCE_DIR" &&
    grep -rIohE '\bdoc/[a-z/-]+\.md' data include src tests | sort -u | xargs ls 2>&1 >/dev/null)"

mapfile -t targets < <(grep -oP '^install-dist_[a-z]*docDATA(?=:)' "$BUILD_DIR/Makefile")
MAKEFLAGS='' make -s -C "$BUILD_DIR" DESTDIR='' docdir="$PWD/installed" "${targets[@]}" >/dev/null
same 'every page is installed' "$(pages_under "$SOURCE_DIR/doc")" "$(pages_under installed)"
none 'links as installed' "$(broken_links installed/*/*.md)"
finish
