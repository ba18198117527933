# shellcheck shell=bash
# Run by make installcheck, which says where things were installed. It needs no test tools.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
export PKG_CONFIG_PATH=$LIBDIR/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
unset SMVIEW_DATA
sample=$DATADIR/smview/shop-x86_64.elf

exits 'learn finds its lessons' 0 '^14 ' learn
exits 'a sample finds its sources' 0 '14 \| ' dump --source "$DATADIR/smview" -f Cart.total "$sample"
check 'the man page and the completions are there' ls "$MANDIR/man1/smview.1" \
    "$DATADIR"/{bash-completion/completions/smview,zsh/site-functions/_smview} \
    "$DATADIR/fish/vendor_completions.d/smview.fish"

# example FORM FLAGS: builds it with those linker flags, and runs it.
example() {
    local compile
    read -ra compile <<<"$CC -std=c11 -o $1 $DOCDIR/example.c $($PKG_CONFIG --cflags smview) $2"
    check "the example links with the $1 library" "${compile[@]}"
    same 'and prints the roots of Cart.total' '#3+0x2a: rbx [rbp-40]
#3+0x51: rbx [rbp-40] [rbp-56]
#3+0x7c:' "$("./$1" "$sample" | grep '^#3+')"
}
if [[ -e $LIBDIR/libsmview.so ]]; then
    LD_LIBRARY_PATH=$LIBDIR example shared "$($PKG_CONFIG --libs smview)"
fi
if [[ -e $LIBDIR/libsmview.a ]]; then
    # Not --static, which also asks for all that the dependencies would need as archives.
    example static "$LIBDIR/libsmview.a $(sed -n 's/^Libs.private://p' "$LIBDIR/pkgconfig/smview.pc") \
        $($PKG_CONFIG --print-requires-private smview | xargs "$PKG_CONFIG" --libs)"
fi

finish
