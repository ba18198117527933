# shellcheck shell=bash
# Makes the benchmark's inputs in the current folder, unless they are newer than their generator.
# shellcheck disable=SC2154 # run.sh sets $here and $smview

is_stale() {
    [[ ! $1 -nt $here/generate.c ]] && echo "generating $1" >&2
}

# make_cangjie NAME FUNCTIONS ROWS
make_cangjie() {
    is_stale "input-$1.elf" || return 0
    ./generate spec "$2" "$3" >"input-$1.json"
    "${smview:?}" build "input-$1.json" -o "input-$1.elf" >/dev/null
}

make_inputs() {
    make_cangjie large 100000 1000000
    make_cangjie small 10000 100000
    make_cangjie long 1 100000
    make_cangjie short 1 10000
    make_cangjie pair 2 200000
    if is_stale input-stripped.elf; then
        strip --strip-all input-large.elf -o input-stripped.elf
    fi
    if is_stale input-llvm.o; then
        ./generate llvm 30000 200000 | opt -passes=rewrite-statepoints-for-gc |
            llc -filetype=obj -o input-llvm.part
        mv input-llvm.part input-llvm.o
    fi
}
