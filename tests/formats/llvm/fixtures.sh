# shellcheck shell=bash
# Compiles the .ll programs beside it. Sourced after tap.sh.

# ld64.lld is on the path only with a version suffix, if at all.
PATH=$PATH:$(llvm-config --bindir)

# Without the threshold, a derived pointer is computed again after each call and is never recorded.
opt -passes=rewrite-statepoints-for-gc -spp-rematerialization-threshold=0 -S \
    "$SOURCE_DIR/tests/formats/llvm/gc.ll" -o gc.ll
cp "$SOURCE_DIR/tests/formats/llvm/patch.ll" patch.ll
cp "$SOURCE_DIR/tests/formats/llvm/explicit.ll" explicit.ll
printf 'define void @%s() { ret void }\n' collect ___chkstk_ms __chkstk >runtime.ll

reads_dwarf() {
    grep -q 'define HAVE_LIBDW' "$BUILD_DIR/config.h"
}

# compile TRIPLE [OPTION...]: writes gc.o, patch.o, explicit.o and runtime.o.
compile() {
    local name
    for name in gc patch explicit runtime; do
        llc -mtriple "$1" -relocation-model=pic -filetype=obj "${@:2}" $name.ll -o $name.o
    done
}

# query FILTER ARGUMENT...: asks jq about `dump --json`.
query() {
    "$SMVIEW" dump --json "${@:2}" | jq -cr "$1"
}

# table_at FILE: the file offset of its first table.
table_at() {
    query '.overview[0].tables[0].file_offset' "$1"
}

# synthetic FILE RECORD...: an x86-64 object with a function `f` of 64 bytes, and a table with one
# pooled constant, 0xfefefefe. A RECORD is "ID PC LOCATION...", a LOCATION "KIND,SIZE,REGISTER,OFFSET".
synthetic() {
    local record id pc locations location kind size register offset
    {
        printf '%s\n' '.type f, @function' 'f: .fill 64, 1, 0x90' '.size f, 64' \
            '.section .llvm_stackmaps, "a"' ".long 3, 1, 1, $(($# - 1))" \
            ".quad f, 40, $(($# - 1)), 0xfefefefe"
        for record in "${@:2}"; do
            read -r id pc locations <<<"$record"
            printf '%s\n' ".quad $id" ".long $pc" ".short 0, $(wc -w <<<"$locations")"
            for location in $locations; do
                IFS=, read -r kind size register offset <<<"$location"
                printf '%s\n' ".short $kind, $size, $register, 0" ".long $offset"
            done
            printf '%s\n' '.p2align 3' '.quad 0'
        done
    } | llvm-mc -triple x86_64-linux-gnu -filetype obj -o "$1"
}

# rows ARGUMENT...: the rows of `dump`, with single spaces.
rows() {
    "$SMVIEW" dump "$@" | sed -n 's/^  +/+/p' | tr -s ' '
}

# managed OBJECT [OPTION...]: compiles standard input with LLVM 19, making each call a statepoint.
managed() {
    opt-19 -passes=rewrite-statepoints-for-gc |
        llc-19 -mtriple "${triple-x86_64-linux-gnu}" -relocation-model=pic -filetype=obj "${@:2}" -o "$1"
}
